#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf report --total-cycles and perf diff -c cycles crash on a valid recording
# Harm: loss
# Who: Anyone who records with -b, and then runs perf report --total-cycles or perf diff -c cycles.
# Cause: hist__account_cycles() drops references to the maps at both ends of each branch. This version never took them,
# Cause: so maps that are still in use are freed.
# Affects: Only stable kernels have it. It came with their backport of upstream commit c1149037f65b ("perf hist: Add
# Affects: missing puts to hist__account_cycles").
# Risk: Only recordings with branch stacks are reached, in perf report, perf annotate, perf diff -c cycles and perf top
# Risk: -b. If a reference was taken after all, its map would leak, and those commands would use more memory.
# Bases: <=6.1
# Patch: dont-put-references-that-a-branch-never-took

load ../lib/fault

# bats test_tags=proves:dont-put-references-that-a-branch-never-took
@test "--total-cycles and diff -c cycles get through a recording with branch stacks" {
	scenario huge
	for command in 'perf report --stdio --total-cycles' 'perf diff -c cycles perf.data perf.data'; do
		show "$command"
		expect not crashed
		control "it fails for another reason: $command" succeeded
	done
}
