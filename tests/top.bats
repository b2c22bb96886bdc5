#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# perf top on a process of our own stays live, and quits.

load lib/common
load lib/scenario
load lib/site
load lib/tui

# work [SIZE]: start the program, with that size stated for its hottest function.
work() {
	"$PERF" record -e cpu-clock:u -o /dev/null true >/dev/null 2>&1 || skip "perf record is not permitted here"
	cc -g -O1 -S -o work.s "$SCENARIOS/work.c"
	[ -z "${1:-}" ] || sed -i "s/\.size\tleaf, .*/.size leaf, $1/" work.s
	cc -o work work.s
	nice ./work 3>&- &
	WORK_PID=$!
	top=("$PERF" top -d 1 -F 200 -e cpu-clock:u -p "$WORK_PID")
}

# An objdump that is silent for a minute, and leaves a sign that it has started.
slow_objdump() {
	printf '#!/bin/sh\necho $$ >started\nexec sleep 60\n' >objdump
	chmod +x objdump
	top+=(--objdump "$PWD/objdump")
}

samples() { screen | sed -nE 's/^Samples: ([0-9]+K?) .*/\1/p'; }
samples_differ() { [[ -n $(samples) && $(samples) != "$1" ]]; }

@test "A3: q quits after 'a' on a symbol of a terabyte" {
	work 0x10000000000
	tui "${top[@]}"
	see leaf
	press a
	see annotate.max_symbol_size
	press Space q
	ends
}

@test "E5: founding report, s390 top: without memory for annotation it warns, stays live and quits" {
	needs_malloc
	work
	tui env LD_PRELOAD="$INJECTOR" FAIL_ALLOC_LOG=sites "${top[@]}"
	see leaf
	failing=$(site symbol__hists true)
	tui env LD_PRELOAD="$INJECTOR" FAIL_ALLOC_SITE="$failing" "${top[@]}"
	see "Couldn't annotate leaf"
	within 10 samples_differ "$(samples)"
	press q
	ends
	same "$(<status)" 0
}

@test "q and Ctrl-C end the TUI while objdump runs, and objdump with it" {
	work
	slow_objdump
	for key in q C-c; do
		rm -f started
		tui "${top[@]}"
		see leaf
		press a
		within 10 test -s started
		press "$key"
		ends
		[[ $(ps -o state= -p "$(<started)") == ?(Z) ]]
	done
}

@test "q and Ctrl-C end --stdio while objdump runs" {
	work
	slow_objdump
	for key in q C-c; do
		rm -f started
		tui "${top[@]}" --stdio
		see leaf
		press s
		see 'Enter details symbol'
		press leaf Enter
		within 10 test -s started
		press "$key"
		ends
	done
}

@test "Ctrl-C ends --stdio without waiting for the next refresh" {
	work
	tui "${top[@]}" --stdio -d 60
	see PerfTop
	press C-c
	ends
}

@test "A4: -z with the second event annotated keeps percentages in range" {
	work
	tui "${top[@]}" --stdio -z -e task-clock:u
	see leaf
	press E
	see 'Enter details event counter'
	press 1 Enter
	see leaf
	press s
	see 'Enter details symbol'
	press leaf Enter
	see 'Disassembly of work for task-clock'
	sleep 3
	within 10 shows ' : '
	screen | awk '$2 == ":" { sum += $1 } END { print sum; exit sum > 101 }'
	press q
	ends
	same "$(<status)" 0
}
