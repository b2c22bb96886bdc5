#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The code of a module outside its .text, and behind s390's GOT.

load lib/common
load lib/scenario

sections() {
	[ "$(uname -m)" = x86_64 ] || skip "the module is x86-64 code"
	"$REPLAY" stage "$SCENARIOS/sections.case" . >/dev/null
	cc -c -g -o mod.ko "$SCENARIOS/sections.s"
}

@test "K3: annotate takes --kallsyms, and shows only the function's own section" {
	sections
	run -0 "$PERF" annotate --stdio --kallsyms kallsyms leave
	same "$(awk '$1 == "100.00" { print $3, $4 }' <<<"$output")" '4: int3'
	lacks "$output" nop
	lacks "$output" hlt
}

@test "K3: code outside .text takes no source line from .text" {
	sections
	printf '[addr2line]\nstyle = addr2line\n' >.perfconfig
	run -0 timeout 20 "$PERF" script -F ip,sym,srcline --kallsyms kallsyms
	has "$output" $' work\n  mod.c:10'
	lacks "$output" $' leave\n  mod.c:10'
}

@test "K3: an s390 module that was recorded without root gets no wrong name" {
	replay --route kallsyms,ko,ko-alone,other-boot "$CASES/s390-module.case"
	sed 's/^map 3ff80000100/map 3ff80000000/' "$CASES/s390-module.case" >without-root.case
	replay --route kallsyms,ko without-root.case
	run replay --route ko-alone,other-boot,ko-other-boot without-root.case
	same "$(awk -F '\t' '!/^#/ { print $5 }' <<<"$output" | xargs)" '0 0 0'
}
