#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A forked child's JIT code gets the names of what its parent later compiled at the same addresses
# Harm: names
# Who: Anyone who profiles a JIT runtime that forks.
# Cause: The child inherits its parent's mapping, and with it the name of the parent's map. Its own map is never read.
# Risk: The patch reaches every command that names code from /tmp/perf-PID.map, and compares the names of two symbols
# Risk: with the same bounds. A mistake would show as wrong names in a forked worker, or as a function in two rows.
# Bases: all
# Patch: ask-a-forked-childs-own-jit-map

load ../lib/fault
load ../lib/jit

ARENA='map 10000 10000 0 0 //anon'

# bats test_tags=proves:ask-a-forked-childs-own-jit-map
@test "a child has its own names and those that it inherited, and not its parent's in place of its own" {
	jit_family "$ARENA" 'fork 2' 'sample 10010 10110 10210'
	printf '%s\n' '10000 100 before_fork' '10100 100 parent_later' >1.map
	printf '%s\n' '10100 100 child_first' '10200 100 child_second' >2.map
	with_maps 'perf script -F ip,sym'
	control "this perf does not read a JIT map" prints '10010 before_fork'
	expect not prints parent_later
	expect prints '10210 child_second'
}

@test "a grandchild inherits from both, and nothing passes upwards" {
	jit_family "$ARENA" 'fork 2' 'fork 3' 'sample 10010 10110 10210' 'pid 2' 'sample 10210' 'pid 1' 'sample 10110'
	echo '10000 100 one' >1.map
	echo '10100 100 two' >2.map
	echo '10200 100 three' >3.map
	LEAKS=1 with_maps 'perf script -F ip,sym'
	expect same "$(jit_names)" 'one,two,three,[unknown],[unknown]'
}

@test "two children's functions in one place have a row each, though the parent has no map" {
	jit_family "$ARENA" 'fork 2' 'sample 10010' 'pid 1' 'fork 3' 'sample 10010 10010 10010'
	echo '10000 100 left' >2.map
	echo '10000 100 right' >3.map
	with_maps 'perf report --stdio --sort sym'
	expect matches_line '25.00%.* left'
	expect matches_line '75.00%.* right'
}

# bats test_tags=ours
@test "a new mapping inherits nothing, and a pid that returns as its own grandchild makes no loop" {
	jit_family "$ARENA" 'fork 2' 'fork 3' 'fork 2' 'sample 10110' "$ARENA" 'sample 10010'
	echo '10000 100 one' >1.map
	echo '10100 100 three' >3.map
	CPU=4 with_maps 'perf script -F ip,sym'
	expect same "$(jit_names)" 'three,[unknown]'
}
