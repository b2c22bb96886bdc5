# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Probes of what perf does after an error.

# A recording whose first sample claims a callchain that is longer than itself. COUNT is how many are like it.
damaged_sample() {
	local at
	scenario calls '/^program/a function leaf 100\nfunction middle 100\nfunction main 100
s/^sample 9 /sample '"${COUNT:-9} /"
	at=$(grep -obUaP '\x09\x00\x00\x00[\x01\x02]\x00.\x00\x01\x00{7}' perf.data | sed -n '1s/:.*//p')
	printf '\377' | dd of=perf.data bs=1 seek=$((at + 49)) conv=notrunc status=none
}

E1() {
	damaged_sample
	show 'perf report --stdio'
	case $? in 0 | 13[4-9]) false ;; esac
}

E2() {
	damaged_sample
	show 'perf script'
	[[ $OUT != *'(68)'* && $OUT != *'type: 68'* ]]
}

E3() {
	needs cc
	[ "$(uname -m)" = x86_64 ] || untestable "the scenario's program is x86-64 code"
	mkdir 1
	cc -g -Os -no-pie -fno-reorder-functions -fno-toplevel-reorder -fno-ipa-icf -fcf-protection=none \
		-o 1/neighbours "$SCENARIOS/neighbours.c" || untestable "the scenario's program does not compile"
	scenario neighbours
	show 'perf report --stdio --inline -g none -s sym 2>/dev/null'
	[[ $OUT == *'twice (inlined)'* ]] || untestable "this perf does not find inlined functions"
	# Merged with its inlined copy, the real function has no row of its own.
	grep -qE '\] twice *($|-)' <<<"$OUT"
}

E4() {
	! is_sanitized || untestable "a sanitized perf cannot be kept short of memory"
	stage "$CASES/null-addresses.case"
	echo "This fails each allocation in turn, and stops at the first bad outcome:"
	LIMIT=60 show "perf-replay sweep --timeout 5 -- perf script $OPTIONS | head -n 1"
	[[ $OUT != perf-replay:* && -n $OUT ]] || untestable "the sweep could not run to its end: ${OUT#*: }"
	[[ $OUT == '#'* ]]
}

E5() { untestable "it takes a failure in one allocation of perf top, which make check finds by its symbols"; }
