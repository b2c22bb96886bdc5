#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: JIT code gets its names from the map of an earlier process with the same pid
# Harm: names
# Who: Anyone who profiles JIT code where /tmp has the map of an earlier process with the same pid.
# Cause: perf never asks when a map was written, even if the recording has the time of day of the process's start.
# Risk: The patch reaches recordings that were made with -k. A mistake would show as [unknown] in the [JIT] rows of
# Risk: perf report, with a message that the map is older than its process.
# Bases: all
# Patch: dont-use-a-jit-map-that-is-older-than-its-process

load ../lib/fault
load ../lib/jit

ARENA='map 10000 10000 0 0 //anon'
# The samples' clock starts 1,500,000,000 s after 1970, and the process 100 s later.
CLOCK=("day $(printf %x 1500000000000000000)" "time $(printf %x 100000000000)")

# bats test_tags=proves:dont-use-a-jit-map-that-is-older-than-its-process
@test "a map from before the fork or the exec names nothing" {
	for start in 'fork 2' exec; do
		jit_family "${CLOCK[@]}" "$start" "$ARENA" 'sample 10010'
		echo '10000 100 named' | tee 1.map >2.map
		touch -d @1500000100.001 1.map 2.map
		with_maps 'perf script -F ip,sym'
		control "this perf does not read a JIT map" prints named
		touch -d @1500000090 1.map 2.map
		with_maps 'perf script -F ip,sym'
		expect same "$(jit_names)" '[unknown]'
	done
}

# bats test_tags=ours
@test "one message names the map and --trust-files, which overrides it" {
	jit_family "${CLOCK[@]}" exec "$ARENA" 'sample 10010 10020'
	echo '10000 100 named' >1.map
	touch -d @1500000090 1.map
	with_maps 'perf script -F ip,sym'
	expect same "$(grep -c "process $((FIRST + 1)) is older.*--trust-files" <<<"$output")" 1
	with_maps 'perf script -F ip,sym --trust-files'
	expect same "$(jit_names)" named,named
}

# bats test_tags=ours
@test "a parent's map may be older than its child, whose stale map then costs no name" {
	jit_family "${CLOCK[@]}" "$ARENA" 'fork 2' 'sample 10010'
	echo '10000 100 inherited' >1.map
	echo '10000 100 stale' >2.map
	touch -d @1500000090 1.map 2.map
	with_maps 'perf script -F ip,sym'
	expect same "$(jit_names)" inherited
	expect same "$(wc -l <<<"$output")" 1
}
