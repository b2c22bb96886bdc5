#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Samples in JIT code get the name of a function that was compiled later
# Harm: names
# Who: Anyone who profiles a JIT runtime that reuses its code space, and keeps running after the recording.
# Cause: A runtime that runs on appends to its map when it reuses code space. The map has no times, and perf takes
# Cause: whichever line it meets first.
# Risk: The patch reaches every command that names code from /tmp/perf-PID.map. An address with several names becomes
# Risk: [unknown]. A mistake would show as wrong or missing names in the [JIT] rows of perf report.
# Bases: all
# Patch: dont-guess-among-the-lines-of-a-jit-map

load ../lib/fault
load ../lib/jit

# bats test_tags=proves:dont-guess-among-the-lines-of-a-jit-map
@test "a line that is appended after the recording takes no sample" {
	jit_process //anon -- 10010 10110
	printf '%s\n' '10000 100 ran' '10100 100 stayed' >jit.map
	with_map 'perf script -F ip,sym'
	control "this perf does not read a JIT map" same "$(jit_names)" ran,stayed
	printf '10000 100 later_%s\n' 1 2 3 4 5 6 >>jit.map
	with_map 'perf script -F ip,sym'
	expect not prints later_
	expect prints '10110 stayed'
}

# bats test_tags=ours
@test "several names get one message if a sample is affected, and --trust-files takes the last" {
	jit_process //anon '/memfd:code (deleted)' -- 10010 10020 20010
	printf '%s\n' '10000 100 first' '10100 100 cold' '10100 100 colder' '10000 100 first' >jit.map
	with_map 'perf script -F ip,sym'
	expect same "$(jit_names)" 'first,first,[unknown]'
	expect same "$(wc -l <<<"$output")" 3
	printf '%s\n' '10010 100 second' '10000 18 third' >>jit.map
	with_map 'perf script -F ip,sym'
	expect succeeded
	expect same "$(jit_names)" '[unknown],[unknown],[unknown]'
	expect same "$(grep -c "$MAP.*jitdump.*--trust-files" <<<"$output")" 1
	with_map 'perf script -F ip,sym --trust-files'
	expect same "$(jit_names)" 'third,second,[unknown]'
	expect same "$(wc -l <<<"$output")" 3
}
