#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: If a DWARF range list is damaged, samples get inlined frames that never ran
# Harm: other
# Who: Anyone who asks for inlined frames in a file whose debug information is damaged.
# Cause: The error that dwarf_haspc() returns is taken to mean that the function has the address.
# Risk: Each command that shows inlined frames is reached, and so are perf probe and the profile of data types.
# Risk: A mistake would show as a function that is not found at its address.
# Bases: >6.12
# Unmended: <=6.12
# Requires: x86-64 cc objcopy readelf checked-ranges
# Patch: fix-false-frames-from-an-unreadable-range

load ../lib/fault
load ../lib/user
load ../lib/lines

needs_checked_ranges() { needs_patch fix-false-frames-from-an-unreadable-range; }

# bats test_tags=proves:fix-false-frames-from-an-unreadable-range
@test "an inlined function whose ranges cannot be read gets no sample" {
	needs libdw
	cat >work.c <<-'END'
		static inline int leaf(volatile int *p) { if (__builtin_expect(*p, 0)) return p[1] * p[2] + p[3]; return p[4]; }
		void _start(volatile int *p) { __asm__ volatile(".fill 64, 1, 0x90"); p[5] = leaf(p); __asm__ volatile("nop"); }
	END
	cc -O2 -gdwarf-5 -nostdlib -no-pie -o work work.c
	sample_in work '_start+20 caller=_start+21'
	show 'readelf -wi work | grep DW_AT_ranges'
	control "this compiler gives the function one range" succeeded
	objcopy --remove-section .debug_rnglists work
	show_frames
	expect same "$FRAMES" '_start work.c:2'
}

# bats test_tags=ours
@test "no damaged byte of the functions' descriptions crashes perf" {
	local start size at
	inlined -no-pie
	mv work whole
	start=$(section_offset whole .debug_info)
	size=$(od -An -tu4 -j"$start" -N4 whole)
	for ((at = 0; at < size; at += 23)); do
		cp whole work
		overwrite work $((start + at)) "\\$((at % 2 * 377))"
		CPU=4 show_frames
		expect succeeded
		expect prints outer
	done
}
