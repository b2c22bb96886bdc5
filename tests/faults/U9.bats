#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A source line is lost if its file's path is not ASCII
# Harm: other
# Who: Anyone whose source files have a path that is not ASCII, with a perf that runs addr2line.
# Cause: Where char is signed, io__get_char() returns a byte above 127 as a negative number, which means the end of
# Cause: addr2line's answer.
# Risk: Each reader of lines in perf is reached, such as those of addr2line's answers and of /proc. A mistake would
# Risk: show as a source line or a map that is cut short.
# Bases: 6.12
# Requires: x86-64 cc addr2line
# Patch: dont-take-a-byte-above-127-for-the-end-of-a-file

load ../lib/fault
load ../lib/user

# line_in FILE: show the source line of a function that is the second line of that file.
line_in() {
	printf '\nint main(void) { return 0; }\n' >"$1"
	cc -g -no-pie -o program "$1"
	sample_in program main
	show 'perf script -F ip,srcline'
}

# bats test_tags=proves:dont-take-a-byte-above-127-for-the-end-of-a-file
@test "a source file may have a name that is not ASCII" {
	line_in cafe.c
	control "this perf finds no source line at all" prints cafe.c:2
	new_folder
	line_in $'caf\303\251.c'
	expect prints $'caf\303\251.c:2'
}
