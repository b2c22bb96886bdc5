#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A function that only DWARF describes is [unknown]
# Harm: other
# Who: Anyone who profiles a file that has its debug information but no symbol table.
# Cause: Names are read from symbol tables alone.
# Risk: Each command that names a user-space address can now read the file's DWARF, when no symbol has the address.
# Risk: A mistake would show as a wrong name there, or as a slower report.
# Bases: >6.12
# Unmended: <=6.12
# Requires: x86-64 cc objcopy dwarf-names
# Patch: name-a-function-that-only-dwarf-describes

load ../lib/fault
load ../lib/user
load ../lib/lines

needs_dwarf_names() { needs_patch name-a-function-that-only-dwarf-describes; }

# bats test_tags=proves:name-a-function-that-only-dwarf-describes
@test "it is named in a file that has lost one symbol, or all" {
	for kind in -shared -static; do
		for strip in --strip-symbol=outer '--strip-all --keep-section=.debug_*'; do
			new_folder
			inlined -fPIC $kind
			# shellcheck disable=SC2086 # its words
			objcopy $strip work
			show_frames
			expect has_inlined_frames
		done
	done
}

# bats test_tags=ours, proves:tell-a-name-that-came-from-dwarf
@test "it has its own bounds and one row, also under --symfs, and symsrc tells its source" {
	line_sources
	link_asm bare.o -c <<<"bare: $(code 64)"
	cc -O2 -g -nostdlib -shared -o work work.c bare.o
	sample_in work outer outer+40 bare+8
	mkdir -p root/proc/self/cwd
	objcopy --strip-all --keep-section='.debug_*' work root/proc/self/cwd/work
	rm work
	LEAKS=1 show 'perf script -F ip,sym,symoff,symsrc --symfs root'
	expect succeeded
	expect same "$(awk '{ print $2, $3 }' <<<"$output" | xargs)" 'outer+0x0 dwarf:stated outer+0x40 dwarf:stated [unknown] unknown:gap'
	show 'perf report --stdio -n -s sym --symfs root'
	expect matches_line ' 2 +\[\.\] outer'
}

@test "it can be described within another function" {
	line_sources
	printf '%s\n' '#include "middle.h"' 'void _start(void) { __attribute__((noinline)) void outer(void)' '{ middle(); } outer(); }' >work.c
	cc -O2 -g -nostdlib -no-pie -o work work.c
	objcopy --redefine-sym outer.0=outer work
	sample_in work 'outer+20 caller=outer+21'
	objcopy --strip-symbol outer work
	show_frames
	expect has_inlined_frames
}
