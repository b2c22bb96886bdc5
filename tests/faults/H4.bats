#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf reads out of bounds in the header of a recording that has a mem-loads-aux group
# Harm: other
# Who: Anyone who reads a recording of perf mem with a mem-loads-aux group, as newer Intel processors need.
# Cause: If an event follows the last group's leader, process_group_desc() compares it with the entry after the last,
# Cause: as it tests the index only afterwards.
# Risk: Each command that opens a recording with groups reads this part of the header. A mistake would show as wrong
# Risk: groups in perf evlist -g and perf report, or as a good file that is refused.
# Bases: <=6.1
# Requires: memcheck
# Patch: dont-read-past-the-last-groups-description
# Patch: take-a-reference-to-the-mem-info-of-a-copied-entry

load ../lib/fault
load ../lib/mem

# bats test_tags=proves:dont-read-past-the-last-groups-description
@test "a header whose last group is led by mem-loads-aux is read within its bounds" {
	EDIT='s/init_task/jiffies/; /cpu_core.mem-stores/d' scenario hybrid
	show "${MEMCHECK}perf evlist"
	expect not bad_access
	control "this perf cannot read a hybrid machine's recording" succeeded
}
