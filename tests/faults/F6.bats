#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: With perf report --hierarchy, call graphs lose their counts, and in later versions their names
# Harm: other
# Who: Anyone who runs perf report --hierarchy on a recording with call graphs.
# Cause: When the call graphs of two entries are merged, each chain counts as one sample, and later versions copy a frame
# Cause: without its symbol.
# Risk: These patches reach the call graphs of perf report and perf top. A mistake would show as two branches for one function.
# Affects: The names since commit ec417ad4c691.
# Bases: all
# Requires: x86-64 cc
# Patch: keep-the-names-when-call-graphs-are-merged
# Patch: keep-the-counts-when-call-graphs-are-merged

load ../lib/fault
load ../lib/user

library() {
	for name in leaf caller other; do function_of $name "$(code 16)"; done | link_asm lib.so -shared
	sample_in lib.so "$@"
}

# bats test_tags=proves:keep-the-names-when-call-graphs-are-merged
@test "a hierarchy has the names that a plain report has" {
	library 'leaf+4 caller=caller+8'
	show 'perf report --stdio --no-children -g folded,0,caller,count'
	control "this perf does not name even a plain call graph" prints '1 caller;leaf'
	show 'perf report --stdio --no-children --hierarchy -g folded,0,caller,count'
	expect prints '1 caller;leaf'
}

# bats test_tags=proves:keep-the-counts-when-call-graphs-are-merged
@test "and the counts" {
	library 'leaf+4 caller=caller+8'{,,} 'leaf+4 caller=other+8'{,} leaf+4{,,,}
	show 'perf report --stdio --no-children --hierarchy -g folded,0,callee,count'
	expect same "$(awk '/^[0-9]/ { print $1 }' <<<"$output" | sort | xargs)" '2 3 4'
}
