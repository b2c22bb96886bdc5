#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: With perf record -z --switch-output, only the first file can be read
# Harm: loss
# Who: Anyone who records with both -z and --switch-output.
# Cause: All files share one zstd stream, so each but the first starts in the middle of it.
# Risk: perf record with --switch-output or --timestamp-filename. A mistake would lose the samples around a switch.
# Bases: all
# Patch: fix-unreadable-switched-files-with-compression

load ../lib/fault
load ../lib/damage
load ../lib/noise

# bats test_tags=proves:fix-unreadable-switched-files-with-compression
@test "each compressed file can be read on its own" {
	needs zstd noise
	for options in -z '-z --aio'; do
		[ "$options" = -z ] || needs aio
		# The pause keeps D10 out of the way.
		record_noise "$options --switch-output" 90 3 20000
		expect_pages 90
	done
}
