#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Where symbols and maps end, on small inputs with their right answers.

load lib/common

@test "S1: no symbol swallows a gap" {
	replay "$CASES"/{function-before-rodata,percpu-at-zero,far-core-symbol,s390-last-symbol}.case
}

@test "S1: a freed init symbol does not cut or name live code" {
	replay "$CASES/freed-init-symbol.case"
}

@test "S2: a module's last function reaches the end of its map" {
	replay "$CASES/long-last-function.case"
}

@test "S3: a symbol in the last page resolves" {
	replay "$CASES/top-of-address-space.case"
}

@test "S4: a sizeless ELF function ends with its section" {
	[[ $("$PERF" test -h 2>&1) == *--dso* ]] || skip "this perf test cannot list the symbols of a file"
	cat >last.s <<-'END'
		.globl _start
		.type _start, @function
		_start: .fill 32, 1, 0
		.bss
		.fill 1 << 30, 1, 0
		.type far, @object
		far: .fill 8, 1, 0
		.size far, 8
	END
	cc -nostdlib -static -o last last.s
	run "$PERF" test -F -vvvv --dso "$PWD/last" Symbols
	read -r start end < <(sed -nE 's/^ *([0-9a-f]+)-([0-9a-f]+) g _start$/\1 \2/p' <<<"$output")
	same $((0x$end - 0x$start)) $((0x$(objdump -h last | awk '$2 == ".text" { print $3 }')))
}

@test "S4: the end of one section does not take the range of a function that starts the next" {
	cat >alias.s <<-'END'
		.section .first_text, "ax"
		.globl _start, first_end
		_start: .fill 16, 1, 0
		first_end:
		.section .second_text, "ax"
		.type sizeless, @function
		sizeless: .fill 32, 1, 0
	END
	cc -nostdlib -static -o alias alias.s
	printf '%s\n' 'event cycles 0 0' 'program alias' 'sample 1 cycles sizeless+8' >scenario
	"$REPLAY" stage --scenario scenario "$CASES/null-addresses.case" . >/dev/null
	[[ $("$PERF" script -F ip,sym) == *' '@(sizeless|first_end) ]]
}

@test "the rest of a function is found behind one that is nested in it" {
	replay --route vmlinux "$CASES/nested-function.case"
}

@test "S5: ARM's mapping symbols and local labels name nothing" {
	replay "$CASES"/{arm-mapping-symbols,local-labels}.case
}

@test "M1: overlapping recorded maps are trimmed, in any order" {
	replay --route kallsyms,shuffled "$CASES"/{overlapping-module-maps,adjacent-modules,arm-last-module-map}.case
}

@test "M2: a BPF program splits the map around it" {
	replay "$CASES"/{bpf-inside-module-map,bpf-trampolines,bpf-struct-ops}.case
}

@test "M3: a module sample may come first" {
	replay "$CASES/module-sample-first.case"
}

@test "M4: init text beyond the recorded map resolves" {
	replay "$CASES/init-text-beyond-map.case"
}

@test "M4: the recorded kernel map ends with the image, also without _etext" {
	printf '%s\n' 'c000000000000000 T _text' 'c000000000010000 T work' >kallsyms
	echo 'first 65536 0 - Live 0xc008000000000000' >modules
	"$PERF" kvm --guest --guestkallsyms=kallsyms --guestmodules=modules \
		record -e cpu-clock:u -o perf.data true >/dev/null 2>&1 || skip "perf record is not permitted here"
	run "$PERF" report -D -i perf.data
	has "$output" '[0xc000000000000000(0x11000) @'
}

@test "addresses printed as (null) cost no symbol" {
	replay "$CASES/null-addresses.case"
}

@test "founding report: s390 top" {
	replay "$CASES/report-s390-top.case"
}

@test "founding report: ARM modules" {
	replay --route kallsyms,shuffled "$CASES/report-arm-modules.case"
}

@test "founding report: ppc64 assembly functions, and S4 in the sections of vmlinux" {
	replay --route kallsyms,vmlinux "$CASES/report-ppc64-annotate.case"
}
