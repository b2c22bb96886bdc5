#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# User-space ELF files, in what belongs to no one fault.

load lib/fault

# bats test_tags=ours
@test "perf test: user-space extents" {
	needs_patch check-where-user-space-symbols-end
	LEAKS=1 show "perf test -F 'User-space extents'"
	expect same "$(grep -c ': Ok' <<<"$output")" 6
}
