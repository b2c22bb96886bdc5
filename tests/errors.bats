#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # bats sets stderr
# Running out of memory is never silent, false or fatal without need.

load lib/common
load lib/scenario

# sweep [OPTION...] -- PERF-ARGUMENT...: no bad outcome, but in the excepted libraries.
sweep() {
	local options=()
	needs_malloc
	while [ "$1" != -- ]; do options+=("$1"); shift; done
	run "$REPLAY" sweep --timeout 20 "${options[@]}" -- "$PERF" "${@:2}"
	[ "$status" -le 1 ]
	same "$(grep -vE "^#|	($(rows "$SCENARIOS/library-exceptions" | cut -f1 | paste -sd '|'))[.+-]" <<<"$output")" ''
	[[ $output =~ \ [1-9][0-9]*\ clear\ message ]]
}

# A recording in which the second of three rounds has a sample that is too short.
damage() {
	scenario calls "$1"
	local at
	at=$(grep -obUaP '\x09\x00\x00\x00[\x01\x02]\x00.\x00\x01\x00{7}' perf.data | sed -n '10s/:.*//p')
	# The length of its callchain.
	printf '\377' | dd of=perf.data bs=1 seek=$((at + 49)) conv=notrunc status=none
}

@test "E1: perf report fails if a sample does" {
	damage ko
	run ! "$PERF" report --stdio
}

@test "E2: the event that failed is blamed, and not the round that flushed it" {
	damage pipe
	run "$PERF" report --stdio -i - <perf.data
	has "$output" SAMPLE
	lacks "$output" '(68)'
	lacks "$output" 'type: 68'
}

@test "E4: each allocation of report, with callchains, modules and two events" {
	scenario calls
	sweep -- report --stdio --kallsyms kallsyms
}

@test "E4: each allocation of script, from a compressed pipe" {
	scenario calls pipe compressed
	sweep --input perf.data -- script -i -
}

@test "E2, E4: each allocation of annotate, with branches and a group" {
	scenario branches
	sweep -- annotate --stdio2 --kallsyms kallsyms leaf
}

@test "A2, E4: each allocation of --total-cycles, diff -c cycles and report -s symbol" {
	scenario branches
	sweep -- report --stdio --total-cycles --kallsyms kallsyms
	sweep -- diff -c cycles --kallsyms kallsyms perf.data perf.data
	SIZE=100 scenario huge
	sweep -- report --stdio -s symbol
}

@test "E4: each allocation for a big-endian vmlinux, and for --mem-mode" {
	"$REPLAY" stage --route vmlinux "$CASES/report-ppc64-annotate.case" . >/dev/null
	sweep -- report --stdio --vmlinux boot/vmlinux
	scenario huge
	sweep -- report --stdio --mem-mode --no-branch-stack
}

@test "E4: under ulimit -v, on a captured kernel" {
	"$REPLAY" stage --stride 1000 "$LAYOUTS/s390x-6.1.layout.xz" . >/dev/null
	sweep --limits -- script --kallsyms kallsyms
	sweep --limits -- report --stdio --kallsyms kallsyms
}

@test "E4: under ulimit -v, annotate" {
	scenario branches
	sweep --limits -- annotate --stdio2 --kallsyms kallsyms leaf
}

@test "the sweep tells the outcomes apart" {
	needs_malloc
	cc -O0 -o frail "$SCENARIOS/frail.c"
	run -1 "$REPLAY" sweep --timeout 1 -- ./frail
	has "$output" '7 sites: 1 unharmed, 1 clear message, 1 crash, 1 hang, 1 wrong output, 1 false message, 1 no message'
}
