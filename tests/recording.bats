#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Whichever way perf record writes data that does not compress, this perf and stock perf find every sample in it.

load lib/fault
load lib/damage
load lib/noise

# whole OPTIONS: with those, into a file, into three files and into a pipe, each with and without --overwrite.
whole() {
	local overwrite form
	needs noise
	for overwrite in '' --overwrite; do
		for form in file files pipe; do
			case $form:$1 in
			file:*) record_noise "$STACKS $1 $overwrite" 140 ;;
			*--threads) continue ;;
			files:*) record_noise "$STACKS $1 $overwrite --switch-output" 140 3 ;;
			pipe:*) pipe_noise "$STACKS $1 $overwrite" 140 ;;
			esac
			expect_pages 140
			expect has_pages 140 "$STOCK"
		done
	done
}

@test "plain" { whole ''; }
@test "--aio" { needs aio; whole --aio=2; }
@test "--threads" { needs threads; whole --threads; }
@test "-z" { needs zstd; whole -z; }
@test "-z --aio" { needs zstd aio; whole '-z --aio=2'; }
@test "-z --threads" { needs zstd threads; whole '-z --threads'; }
