# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Probes of annotation.

ulimit_for() { is_sanitized || echo "ulimit -v $1; "; }

A1() {
	scenario huge 's/ SIZE$/ 40000000/; s/ branch=.*//'
	# -D counts the samples, and disassembles nothing.
	show "$(ulimit_for 8000000)perf annotate --stdio -D >/dev/null"
}

A2() {
	unless_present A6
	scenario huge 's/ SIZE$/ 40000000/'
	show "$(ulimit_for 8000000)perf report --stdio --total-cycles" && [[ $OUT =~ '-> '(huge\+64|\ +40)] ]]
}

A3() {
	needs objdump
	scenario huge 's/ SIZE$/ 10000000000/; s/ branch=.*//'
	LIMIT=6 show "$(ulimit_for 8000000)perf annotate --stdio huge >/dev/null"
	[ $? != 137 ]
}

A4() {
	local pid total
	needs objdump
	perf record -e cpu-clock:u -o /dev/null true >/dev/null 2>&1 || untestable "perf record is not permitted here"
	"$REPLAY" spin --timeout 15 >/dev/null 2>&1 &
	pid=$!
	echo "With PID a busy process, press s in this and name its hottest function:"
	echo '$ perf top --stdio -z -d 1 -e cpu-clock:u -p PID'
	{ sleep 2.5; printf s; sleep 0.3; echo spin; sleep 3.5; printf q; } |
		timeout -s KILL 12 perf top --stdio -z -d 1 -F 200 -e cpu-clock:u -p $pid >.screens 2>&1
	kill $pid
	total=$(awk '/Disassembly of/ { sum = 0; n++ } $2 == ":" { sum += $1 } END { if (n > 2) print int(sum) }' .screens)
	[ "${total:-0}" -gt 0 ] || untestable "perf top did not show the function's samples"
	echo "The percentages add up to $total."
	[ "$total" -le 101 ]
}

A5() {
	local number
	# An older perf runs a suite's cases only if it is given by number.
	number=$(perf test list 2>&1 | sed -nE 's/^ *([0-9]+): Annotation of a huge symbol.*/\1/p')
	[ -n "$number" ] || untestable "it shows on 32-bit hosts, or in the series' own perf test"
	show "perf test $number"
	[[ $OUT == *': Ok'* && $OUT != *FAILED* ]]
}

A6() {
	scenario huge
	show 'perf report --stdio --total-cycles' && show 'perf diff -c cycles perf.data perf.data'
}
