#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: With a split debug file, a static executable's samples get other functions' names
# Harm: names
# Who: Anyone who profiles a static program whose symbols are in a separate debug file.
# Cause: Only a file with dynamic symbols is taken for the one that ran, so offsets in the file come from the debug
# Cause: file's program headers. The section of a label is looked up in the binary by the debug file's number.
# Risk: Every command that names user-space addresses picks its files by this test. A mistake would show as shifted
# Risk: or missing names in programs that have a separate debug file.
# Bases: all
# Requires: x86-64 cc objcopy
# Patch: take-offsets-from-a-static-executable
# Patch: judge-a-label-by-its-own-files-section
# Patch: place-a-lone-debug-files-code-by-its-map

load ../lib/fault
load ../lib/user

# three_functions OPTION...: the program "work". Its code starts in the middle of a page, as that of lld's programs does.
three_functions() {
	for name in _start second third; do
		echo ".type $name, @function; $name: $(code 4096); .size $name, 4096"
	done | link_asm work -Wl,--build-id,-Ttext=0x401100,-e,0x401100 "$@"
	sample_in work _start+80 second+80 third+80
}

with_minidebuginfo() {
	objcopy --only-keep-debug work mini
	xz mini
	objcopy --strip-all --add-section .gnu_debugdata=mini.xz work
}

# bats test_tags=proves:take-offsets-from-a-static-executable
@test "a stripped static executable is named by its debug file" {
	three_functions -static
	show 'perf script -F ip,sym'
	control "this perf misnames even the unstripped program" names_are _start second third
	split_debug work
	show 'perf script -F ip,sym'
	expect names_are _start second third
}

@test "a stripped static executable is named by its .gnu_debugdata" {
	needs xz
	three_functions -pie
	with_minidebuginfo
	[[ $(reference script -F ip,sym 2>&1) == *' _start'*' second'*' third'* ]] || moot "this perf does not read .gnu_debugdata"
	show 'perf script -F ip,sym'
	control "this perf misnames even a position-independent program" names_are _start second third
	new_folder
	three_functions -static
	with_minidebuginfo
	show 'perf script -F ip,sym'
	expect names_are _start second third
}

# bats test_tags=proves:judge-a-label-by-its-own-files-section
@test "labels keep their names when the debug file numbers its sections unlike the binary" {
	link_asm work -pie -Wl,--build-id <<-END
		.globl _start; .type _start, @function
		_start: $(code 64)
		untyped: $(code 64)
		.type last, @function; last: $(code 64); .size last, 64
	END
	sample_in work _start+8 untyped+8
	split_debug work --remove-section .interp
	show 'perf script -F ip,sym'
	expect names_are _start untyped
}

# alone FILE SIZE OFFSET...: samples at those offsets, in a map of that size of the file's second page on. The file then
# gives way to its debug file.
alone() {
	printf 'pid 3fffff0\nmap 1000 %s 1000 0 %s\nsample %s\n' "$2" "/proc/self/cwd/$1" "${*:3}" >process
	"$REPLAY" process process perf.data
	show 'perf script -F ip,sym'
	control "this perf does not name the code of the binary itself" not prints '[unknown]'
	objcopy --only-keep-debug "$1"
	show 'perf script -F ip,sym'
}

# bats test_tags=proves:place-a-lone-debug-files-code-by-its-map
@test "a debug file names the code even without its binary" {
	three_functions -static
	alone work 4000 1180 2180 3180
	expect names_are _start second third
}

@test "and none of its data takes the place of that code" {
	fresh_folder
	link_asm lib.so -shared -Wl,--build-id,-z,separate-code <<-END
		.type work, @function; work: $(code 8192); .size work, 8192
		.section .rodata; .fill 64
		.type table, @object; table: .fill 8192; .size table, 8192
	END
	alone lib.so 2000 1080 2080
	expect names_are work work
}
