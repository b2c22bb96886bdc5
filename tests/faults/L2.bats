#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Code that .debug_aranges does not list, such as clang's and Go's, has no source lines or inlined frames
# Harm: other
# Who: Anyone who asks for source lines in a program that clang or Go compiled.
# Cause: perf leaves it to libdw to find an address's compilation unit, and libdw reads only that optional table.
# Affects: It came with commit 88c51002d06f ("perf addr2line: Add a libdw implementation").
# Risk: Each command that shows source lines or inlined frames through libdw is reached. A mistake would show as a
# Risk: missing or wrong line or inlined function.
# Bases: >6.12
# Requires: x86-64 cc objcopy addr2line
# Patch: fix-missing-lines-without-debug-aranges

load ../lib/fault
load ../lib/user
load ../lib/lines

# bats test_tags=proves:fix-missing-lines-without-debug-aranges
@test "a program without the table has lines and inlined frames" {
	inlined -no-pie
	objcopy --remove-section .debug_aranges work
	show_frames
	expect has_its_lines
}

@test "the table can list one unit and lack another" {
	line_sources
	echo 'int other(int n) { return n + 1; }' >other.c
	cc -O2 -g -c other.c work.c
	objcopy --remove-section .debug_aranges work.o
	cc -nostdlib -no-pie -o work other.o work.o
	sample_in work 'outer+20 caller=outer+21'
	show_frames
	expect has_its_lines
}

@test "a unit can have nothing but lines, as perf inject --jit writes it" {
	needs libdw
	link_asm work -no-pie <<-END
		.file 1 "made.c"
		.globl _start; .type _start, @function
		_start: .loc 1 7; nop; $(code 15); .loc 1 9; nop; $(code 15); .size _start, 32
		.section .debug_abbrev; .byte 1, 0x11, 0, 0x10, 6, 0, 0, 0
		.section .debug_info; .long 12; .short 2; .long 0; .byte 8, 1; .long 0
	END
	sample_in work _start+8 _start+18
	show 'perf script -F ip,sym,srcline'
	expect lines_are made.c:7 made.c:9
}

@test "a unit that states too long a range, as on RISC-V, leaves the next one its lines" {
	line_sources
	link_asm long.o -c <<-END
		.file 1 "long.s"
		long: .loc 1 1; nop
		.section .debug_abbrev; abbrev: .byte 1, 0x11, 0, 0x10, 6, 0x11, 1, 0x12, 1, 0, 0, 0
		.section .debug_info; .long 28; .short 2; .long abbrev; .byte 8, 1; .long 0; .quad long, long + 256
	END
	cc -O2 -g -nostdlib -no-pie -o work long.o work.c
	sample_in work 'outer+20 caller=outer+21'
	show_frames
	expect has_its_lines
}
