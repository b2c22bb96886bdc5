#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: With --hierarchy, call graphs have addresses in place of names
# Cause: When the call graphs of two entries are merged, each frame is copied without its symbol.
# Risk: The patch reaches the call graphs of perf report and perf top. A mistake would show as two branches for one function.
# Affects: Since commit ec417ad4c691.
# Bases: >6.1
# Requires: x86-64 cc
# Patch: keep-the-names-when-call-graphs-are-merged

load ../lib/fault
load ../lib/user

# bats test_tags=proves:keep-the-names-when-call-graphs-are-merged
@test "a hierarchy has the call graph that a plain report has" {
	for name in leaf caller; do function_of $name "$(code 16)"; done | link_asm lib.so -shared
	sample_in lib.so 'leaf+4 caller=caller+8'
	show 'perf report --stdio --no-children -g folded,0,caller,count'
	control "this perf does not name even a plain call graph" prints '1 caller;leaf'
	show 'perf report --stdio --no-children --hierarchy -g folded,0,caller,count'
	expect prints '1 caller;leaf'
}
