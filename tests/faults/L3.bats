#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A kernel module has no source lines, or gets those of the code 64 KiB earlier
# Harm: names
# Who: Anyone who asks for source lines in a kernel module.
# Cause: libdwfl gives a module's sections addresses of its own, and perf asks it for an offset in the module.
# Affects: It came with commit 88c51002d06f ("perf addr2line: Add a libdw implementation").
# Risk: Each command that shows source lines or inlined frames through libdw is reached. A mistake would show as a
# Risk: missing or wrong line or inlined function.
# Bases: >6.12
# Unmended: <=6.12
# Requires: x86-64 cc ld objdump readelf own-addresses
# Patch: fix-wrong-lines-in-a-kernel-module
# Patch: fix-lines-from-another-section-of-a-module

load ../lib/fault
load ../lib/user
load ../lib/lines
load ../lib/module

needs_own_addresses() { needs_patch fix-wrong-lines-in-a-kernel-module; }

# bats test_tags=proves:fix-wrong-lines-in-a-kernel-module
@test "each section of a module has its own lines" {
	local file=$PWD/drv.ko
	needs libdw
	compile drv.ko "$OLD_ID" open read cold_error close
	record_module ko-alone "$file"
	cp "$file" drv.ko
	show "perf script -F ip,sym,srcline $OPTIONS"
	expect lines_are drv.c:1 drv.c:2 drv.c:4 drv.c:3
}

# bats test_tags=ours, proves:fix-lines-from-another-section-of-a-module
@test "addr2line gives no code the line of another section" {
	needs addr2line
	sections
	printf '[addr2line]\nstyle = addr2line\n' >.perfconfig
	# .init.text now has the address at which leave() follows .text.
	sed '/^enter:/,/size/s/16/256/' "$SCENARIOS/sections.s" | cc -c -g -o mod.ko -x assembler -
	LEAKS=1 show 'perf script -F ip,sym,srcline --kallsyms kallsyms'
	control "this perf has no line even in .text" prints $' work\n  mod.c:10'
	expect not prints mod.c:20
}

# bats test_tags=ours
@test "many samples in such a section do not cost .text its lines" {
	needs addr2line
	needs_patch fix-lines-from-another-section-of-a-module
	{
		grep -v ^want "$SCENARIOS/sections.case"
		printf 'want ffffffffc00000%x leave [mod]\n' {16..215}
		echo 'want ffffffffc0000004 work [mod]'
	} >many.case
	stage many.case
	printf '[addr2line]\nstyle = addr2line\n' >.perfconfig
	sed '/^enter:/,$s/16/256/' "$SCENARIOS/sections.s" | cc -c -g -o mod.ko -x assembler -
	LEAKS=1 show 'perf script -F ip,sym,srcline --kallsyms kallsyms | tail -n 4'
	expect prints $' work\n  mod.c:10'
}
