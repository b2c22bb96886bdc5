#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Random histories of a program around a live recording, as Documentation/history.md describes them.

load ../lib/fault

# bats test_tags=ours
@test "no history of a program gives a wrong name, or none to a process that lived for a second" {
	needs_patch identify-and-keep-each-sampled-file
	needs cc strip recording
	expect "$TOP/tests/user-history" "$PERF" 1 12
}

# bats test_tags=ours
@test "stock perf gives wrong names in them" {
	needs_patch identify-and-keep-each-sampled-file
	needs cc strip recording
	run -1 "$TOP/tests/user-history" "$STOCK" 1 4
	expect has "$output" 'wrong name'
}
