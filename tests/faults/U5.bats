#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Samples in JIT code get an older function's name, or none
# Harm: names
# Who: Anyone who profiles a JIT runtime that writes /tmp/perf-PID.map.
# Cause: A runtime only appends to its map when it reuses code space, and perf takes whichever line it meets first.
# Cause: It also drops short names, misreads line ends, and does not apply the map to a memfd.
# Risk: These patches reach every command that names code from /tmp/perf-PID.map.
# Risk: A mistake would show as wrong or missing names in the [JIT] rows of perf report.
# Bases: all
# Patch: read-every-line-of-a-jit-map
# Patch: dont-read-a-jit-map-that-is-no-file
# Patch: dont-guess-among-the-lines-of-a-jit-map
# Patch: use-the-jit-map-for-code-in-a-memfd

load ../lib/fault
load ../lib/jit

@test "an earlier line does not name a sample where a later one overlaps it" {
	jit_process //anon -- 10010 11110 12110 12400
	printf '%s\n' '10000 200 old_same' '11000 800 old_long' '12100 100 old_short' >jit.map
	with_map 'perf script -F ip,sym'
	control "this perf does not read a JIT map" prints '10010 old_same'
	printf '%s\n' '10000 200 new_same' '11100 100 new_short' '12000 800 new_long' >>jit.map
	show 'cat jit.map'
	with_map 'perf script -F ip,sym'
	expect not prints old_
	expect prints '12400 new_long'
}

@test "what is left of an earlier line keeps its name, its offsets and its one row" {
	jit_process //anon -- 10000 10180 10800 11000
	printf '%s\n' '10000 1000 outer' '10100 10 inner' '10200 10 second' '10000 0 empty' >jit.map
	with_map 'perf script -F ip,sym,symoff'
	expect same "$(jit_names)" 'outer+0x0,outer+0x180,outer+0x800,[unknown]'
	with_map 'perf report --stdio --sort sym'
	expect matches_line '75.00%.* outer'
}

# bats test_tags=proves:read-every-line-of-a-jit-map
@test "short names, CRLF and a last line without its end are read, and a bad line costs no other" {
	jit_process //anon -- 10000 10100 10200 10300 10400 10500
	printf '\357\273\27710000 10 f\n10100 10 go\r\n\n\0\nnot a line\n10200 10\n0x10200\t0x10\tint A::b(c d)\n' >jit.map
	printf '10300 10 sized\n10300 ffffffffffffffff wraps\n10400 0 sizeless\n10500 10 last' >>jit.map
	with_map 'perf script -F ip,sym'
	expect same "$(jit_names)" 'f,go,int A::b(c d),sized,sizeless,last'
}

# bats test_tags=proves:use-the-jit-map-for-code-in-a-memfd
@test "the map names code in a memfd and in named anonymous memory" {
	jit_process '/memfd:doublemapper (deleted)' '[anon:code]' -- 10110 20110
	printf '%s\n' '10100 80 in_memfd' '20100 80 in_named' >jit.map
	with_map 'perf script -F ip,sym'
	expect same "$(jit_names)" in_memfd,in_named
	show 'perf script -F ip,dso'
	expect prints /memfd:doublemapper
}

# The writer spares a perf that reads the FIFO from waiting for ever.
# bats test_tags=ours, proves:dont-read-a-jit-map-that-is-no-file
@test "a map that is no regular file is not read" {
	jit_process //anon -- 10010
	show "mkfifo $MAP; { echo '10000 100 piped' >$MAP; } >&- 2>&- & perf script -F ip,sym; : <>$MAP; rm $MAP"
	expect same "$(jit_names)" '[unknown]'
}

# bats test_tags=ours
@test "a damaged map costs only its own lines, and perf annotate survives overlaps" {
	jit_process //anon -- 10010 10110 10110 10210
	{
		seq 20000 | gzip -n
		printf '\n%070000d\n20000 10 %070000d\n' 1 2
		printf '%s\n' 1 '1 ' '1 1' '1 1 ' '-1 -1 x' 'ffffffffffffffff 0 x' '10000 400 outer' '10100 80 inner'
	} >jit.map
	LEAKS=1 with_map 'perf script -F ip,sym --trust-files'
	expect same "$(jit_names)" outer,inner,inner,outer
	with_map 'perf annotate --stdio outer'
	expect not crashed
}
