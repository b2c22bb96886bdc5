#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: The line of an inlined call is "??:0", or in the wrong file after link-time optimization
# Harm: names
# Who: Anyone who asks for inlined frames in C++, or in a program with link-time optimization.
# Cause: The number of the call's file is looked up in the unit that declares the inlined function, and not in
# Cause: the unit of the call. A lambda is declared nowhere.
# Risk: Each command that shows inlined frames is reached, and so is perf probe. A mistake would show as a line in the
# Risk: wrong file.
# Bases: >6.12
# Unmended: <=6.12
# Requires: x86-64 cc c++ lines-of-calls
# Patch: fix-the-file-of-an-inlined-call

load ../lib/fault
load ../lib/user
load ../lib/lines

needs_lines_of_calls() { needs_patch fix-the-file-of-an-inlined-call; }

# bats test_tags=proves:fix-the-file-of-an-inlined-call
@test "the call of a lambda has a line" {
	needs libdw
	cat >work.c <<-'END'
		static inline void middle() { auto leaf = [] { __asm__ volatile(".fill 64, 1, 0x90"); };
			leaf(); }
		extern "C" void _start() { middle(); }
	END
	c++ -O2 -g -nostdlib -no-pie -o work work.c
	sample_in work '_start+20 caller=_start+21'
	show_frames
	expect lines_are work.c:1 work.c:2 work.c:3
}

@test "a call across units has its own file" {
	needs libdw
	echo 'void leaf(void) { __asm__ volatile(".fill 64, 1, 0x90"); }' >leaf.c
	printf '%s\n' 'void leaf(void);' 'void middle(void) { leaf(); }' >middle.c
	printf '%s\n' 'void middle(void);' '' 'void _start(void) { middle(); }' >work.c
	cc -O2 -g -flto -nostdlib -no-pie -o work leaf.c middle.c work.c
	sample_in work '_start+20 caller=_start+21'
	show_frames
	expect lines_are leaf.c:1 middle.c:2 work.c:3
}
