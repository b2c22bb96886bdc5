#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A header with a mem-loads-aux group is read out of bounds
# Bases: 6.1 5.10
# Requires: memcheck
# Patch: dont-read-past-the-last-groups-description

load ../lib/fault
load ../lib/mem

# bats test_tags=proves:dont-read-past-the-last-groups-description
@test "a header whose last group is led by mem-loads-aux is read within its bounds" {
	EDIT='s/init_task/jiffies/; /cpu_core.mem-stores/d' scenario hybrid
	show "${MEMCHECK}perf evlist"
	expect not bad_access
	control "this perf cannot read a hybrid machine's recording" succeeded
}
