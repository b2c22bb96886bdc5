#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: In a stripped file, a function without a size takes the samples of the static functions after it
# Harm: names
# Who: Anyone who profiles a stripped library with assembly functions that declare no size.
# Cause: A symbol without a size is stretched to the next symbol. The unwind table, which still has the bounds of the
# Cause: stripped functions, is not read.
# Risk: Every command that names a user-space address can now read that file's unwind table, when it meets a symbol
# Risk: without a size. A mistake would show as [unknown] within assembly functions, or as a crash on a damaged file.
# Bases: all
# Requires: x86-64 cc objcopy
# Patch: end-a-sizeless-symbol-with-its-unwind-entry

load ../lib/fault
load ../lib/user

# library CODE [DIRECTIVE]: lib.so has an export of that code and no size, a static function, and another export.
library() {
	link_asm lib.so -shared -Wl,--build-id <<-END
		${2:-}
		.globl stub, last; .type stub, @function; .type last, @function
		stub: $1
		hidden: $(framed 64)
		last: $(code 16); .size last, 16
	END
	sample_in lib.so hidden stub+f hidden+3f last
}

# bats test_tags=proves:end-a-sizeless-symbol-with-its-unwind-entry
@test "a function without a size ends with its unwind entry" {
	needs libdw
	library "$(framed 16)"
	objcopy --strip-all lib.so
	show 'perf script -F ip,sym'
	expect names_are '[unknown]' stub '[unknown]' last
}

@test "without an entry of its own, it ends at the next" {
	needs libdw
	library "$(code 16)"
	objcopy --strip-all lib.so
	show 'perf script -F ip,sym'
	expect names_are '[unknown]' stub '[unknown]' last
}

@test "the entries can be in the compressed .debug_frame of a debug file" {
	needs libdw
	library "$(framed 16); .rept 50; $(framed 1); .endr" ".cfi_sections .debug_frame; $(framed 16)"
	objcopy --strip-symbol hidden lib.so
	split_debug lib.so --compress-debug-sections
	show 'perf script -F ip,sym'
	expect names_are '[unknown]' stub '[unknown]' last
}

# bats test_tags=ours
@test "a damaged unwind table costs no function with a size its name" {
	needs readelf
	library "$(framed 16)"
	objcopy --strip-all lib.so whole
	local table
	table=$(section_offset whole .eh_frame)
	# The CIE's length, augmentation and encoding, and the first FDE's length, CIE and range.
	for at in 0 9 16 24 28 36; do
		cp whole lib.so
		overwrite lib.so $((table + at)) '\xff\xff\xff\xff'
		CPU=4 LEAKS=1 show 'perf script -F ip,sym'
		expect succeeded
		expect matches ' last$'
	done
}

# bats test_tags=ours
@test "only a sample in a function without a size makes perf read the table" {
	needs libdw strace readelf
	library "$(framed 16)"
	objcopy --strip-all lib.so
	local reads
	reads="strace -o calls -P lib.so -e pread64 perf script -F ip,sym &>names && grep -c ', $(section_offset lib.so .eh_frame)) *=' calls"
	show "$reads"
	control "strace does not show the table being read" matches '^1$'
	new_folder
	library "$(framed 16); .size stub, 16"
	objcopy --strip-all lib.so
	show "$reads"
	expect matches '^0$'
}
