#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf report --stdio leaves out the samples of an event group whose leader has none, and perf 6.1 aborts
# Harm: loss
# Who: Anyone who runs perf report --stdio on a group of events whose leader takes no samples, as in a recording of
# Who: perf mem on a recent Intel processor.
# Cause: The test for an event without samples looks at a group's leader alone, although the leader's table is that of
# Cause: the whole group. On older versions, two entries also share one reference to a mem_info, and both drop it.
# Risk: perf report --stdio and perf mem report are reached, for recordings with groups or memory samples. A mistake
# Risk: would show as an empty table for a group without samples, or as a leak or crash at the end of the report.
# Bases: >5.10
# Patch: show-a-group-whose-leader-has-no-samples
# Patch: give-each-entry-its-own-mem-info

load ../lib/fault
load ../lib/mem
load ../lib/proof

# bats test_tags=proves:show-a-group-whose-leader-has-no-samples
@test "--stdio shows a group whose leader has no sample" {
	small_hybrid "$LEADER"
	show "perf report --stdio -s sym $OPTIONS | grep -c vfs_read"
	control "this perf does not show the group even when its leader has a sample" succeeded
	small_hybrid
	show "perf report --mem-mode --stdio -s sym $OPTIONS"
	expect succeeded
	expect prints vfs_read
}

# bats test_tags=ours
@test "it counts every sample once, grouped and not" {
	hybrid_by_encoding
	counts_once
}

# bats test_tags=ours, proves:give-each-entry-its-own-mem-info
@test "no entry uses another's mem_info" {
	small_hybrid
	expect_clean "perf report --mem-mode --stdio -s sym $OPTIONS"
}

# bats test_tags=proof, proves:take-a-reference-to-the-mem-info-of-a-copied-entry
@test "no mem_info is freed twice" {
	grep -q evlist__delete "$TOP/build/$BASE/source/tools/perf/util/session.c" ||
		skip "this release of the base never frees the entries"
	small_hybrid
	show "perf report --mem-mode --stdio -s sym $OPTIONS >/dev/null"
	expect succeeded
}
