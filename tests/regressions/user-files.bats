#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Programs and libraries that are stripped, rewritten or in a memfd. The recordings are reconstructed.
# Requires: x86-64 cc objcopy

load ../lib/fault
load ../lib/jit
load ../lib/user

# A full pipe keeps perf from getting far before the file changes.
@test "a large library keeps its names when it is cut or overwritten while perf reads" {
	local change places
	awk 'BEGIN {
		for (i = 0; i < 5000; i++) {
			name = sprintf("f%0999d", i)
			printf ".type %s, @function; %s: .fill 16; .size %s, 16\n", name, name, name
			if (i < 400) print name >"wanted"
		}
	}' | link_asm whole -shared
	cp whole lib.so
	mapfile -t places <wanted
	sample_in lib.so "${places[@]}"
	for change in 'truncate -s 4096 lib.so' 'tr f g <whole >lib.so' 'rm lib.so'; do
		cp whole lib.so
		show "perf script -F ip,sym | { read -r line; $change; echo \"\$line\"; cat; } | awk '{ print \$2 }' | cmp - wanted"
		expect succeeded
	done
}

@test "a library in a memfd keeps its own row beside a JIT map" {
	jit_process //anon '/memfd:libplugin.so (deleted)' '[anon:trampolines]' -- 10010 20010 30010
	printf '%s\n' '10000 100 jitted' '1ff00 100 just_before' '40000 100 just_behind' >jit.map
	with_map 'perf script -F ip,sym,dso'
	control "this perf does not read a JIT map" prints jitted
	expect matches_line '20010 .*/memfd:libplugin.so'
	expect not matches_line '30010 .*perf-[0-9]*\.map'
}

# bats test_tags=ours
@test "a memfd with a line in the JIT map is all the JIT's" {
	jit_process '/memfd:code (deleted)' -- 10010 18010
	echo '18000 100 jitted' >jit.map
	with_map 'perf script -F ip,sym,dso'
	expect same "$(jit_names)" "[unknown] ($MAP),jitted ($MAP)"
}

# calling OPTION...: the program "work", which calls a function of a library.
calling() {
	echo '.globl callee; .type callee, @function; callee: ret' | link_asm lib.so -shared
	echo '.globl _start; .type _start, @function; _start: call callee@PLT; .size _start, . - _start' "${EXTRA:-}" |
		link_asm work -pie -Wl,--no-as-needed ./lib.so "$@"
}

@test "perf probe says that a program is stripped, although it has PLT stubs" {
	calling -s
	show 'perf probe -x ./work -F'
	expect failed
	expect not prints plt
	show 'perf probe -x ./work -D _start'
	expect failed
	# Stock perf gives no hint there either.
	in_bases '<=5.10' || expect matches 'not stripped|no symbols found'
}

# Go's runtime.end is such a symbol, and mold names its stubs so.
@test "perf probe lists the header of .plt only where stock perf does" {
	link_asm lib.so -shared <<<'.globl work; .type work, @function; work: call other@plt; .size work, . - work'
	show 'perf probe -x ./lib.so -F'
	control "perf probe lists no function" matches_line '^work$'
	expect same "$(grep -c '^.plt$' <<<"$output")" "$(reference probe -x ./lib.so -F | grep -c '^.plt$')"
}

@test "perf probe lists a symbol behind .bss, and a stub that the linker has named" {
	EXTRA='; .bss; .zero 64; .type the_end, @object; the_end:' calling -fcf-protection=none
	objcopy --add-symbol "callee\$plt=.plt:0x10,function,local" work
	show 'perf probe -x ./work -F --filter "*"'
	expect matches_line '^the_end$'
	expect matches_line '^callee[$]plt$'
	expect matches_line '^callee@plt$'
}
