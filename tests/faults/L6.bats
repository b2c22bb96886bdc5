#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Code gets the source lines of a large function that the linker dropped
# Harm: names
# Who: Anyone who asks for source lines in a program that was linked with --gc-sections.
# Cause: The linker moves a dropped function's lines to address 0, from where they reach into the real code. libdw sorts
# Cause: all of a unit's lines into one table.
# Risk: Each command that shows source lines or inlined frames through libdw is reached. A mistake would show as a
# Risk: missing or wrong line or inlined function.
# Bases: >6.12
# Unmended: <=6.12
# Requires: x86-64 cc dropped-code
# Patch: fix-wrong-lines-from-code-that-the-linker-dropped

load ../lib/fault
load ../lib/user
load ../lib/lines

needs_dropped_code() { needs_patch fix-wrong-lines-from-code-that-the-linker-dropped; }

# bats test_tags=proves:fix-wrong-lines-from-code-that-the-linker-dropped
@test "a dropped function gives its lines to no other, and code beyond its reach keeps its own" {
	needs libdw
	for version in 4 5; do
		new_folder
		# Line 2 of the dropped function is the 64 bytes from 0x20010, and _start is at 0x20000.
		cat >work.c <<-'END'
			void dropped(void) { __asm__ volatile(".fill 0x20010, 1, 0x90");
				__asm__ volatile(".fill 64, 1, 0x90"); }
			void _start(void) { __asm__ volatile(".fill 256, 1, 0x90"); }
		END
		cc -O2 -gdwarf-$version -nostdlib -no-pie -ffunction-sections -Wl,--gc-sections,-Ttext=0x20000 -o work work.c
		sample_in work _start+20
		show 'perf script -F ip,sym,srcline'
		control "this perf does not name the function" prints _start
		expect not prints work.c:2

		cc -O2 -gdwarf-$version -nostdlib -no-pie -ffunction-sections -Wl,--gc-sections,-Ttext=0x21000 -o work work.c
		show 'perf script -F ip,sym,srcline'
		expect lines_are work.c:3
	done
}
