#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # show sets output
# Keys, signals and groups mean in annotation what they mean in stock perf.
# Requires: x86-64 cc objdump

load ../lib/fault

# disassembling PERF-ARGUMENT...: a TUI whose objdump has started, and waits for the file "go".
disassembling() {
	needs tui
	# shellcheck disable=SC2016 # for the script
	printf '%s\n' '#!/bin/sh' 'echo $$ >started' \
		'for i in $(seq 3000); do [ -e go ] || sleep 0.1; done' 'exec objdump "$@"' >objdump
	chmod +x objdump
	rm -f started go
	tui perf "$@" --objdump "$PWD/objdump"
	within 30 shows_leaf
	press a
	within 30 test -s started
	WORK_PID=$(<started)
}

report() {
	EDIT='s/ branch=.*//; /instructions/d; s/ counters//' scenario branches
	disassembling report -s sym --symbols leaf
}

shows_leaf() { shows '[.] leaf'; }
objdump_is_gone() { [[ $(ps -o state= -p "$WORK_PID") == ?(Z) ]]; }

# "SAMPLES ..." for the instructions that have any, in the order of the output.
samples_by_line() { awk '$1 ~ /^[1-9][0-9]*$/ && NF > 1 { print $1 }' <<<"$output" | xargs; }

# Keys are typed while perf waits, and it has a second to see them.
type_ahead() {
	press "$@"
	sleep 1
	touch go
}

# Only a report that still reads keys can show its help.
report_is_back() {
	within 10 objdump_is_gone && sleep 1 && ! ended && press h && within 10 shows 'Zoom'
}

@test "q and Ctrl-C during a disassembly return to the report" {
	for key in q C-c; do
		report
		type_ahead "$key"
		expect report_is_back
	done
}

@test "a second q then ends the report" {
	report
	type_ahead q q
	expect ends
}

@test "other keys that are typed during a disassembly are kept, also a q in a search" {
	report
	type_ahead / s q r t
	expect within 10 shows sqrt
}

@test "objdump ends when the terminal goes away" {
	report
	terminal kill-server
	expect within 10 objdump_is_gone
}

@test "so it does when perf's job is sent a signal" {
	report
	kill -TERM -- "-$(ps -o pgid= -p "$(<"$PRIVATE/pid")" | tr -d ' ')"
	expect within 10 objdump_is_gone
}

@test "with --no-group, each event of a group shows its own samples" {
	cc -g -O1 -o work "$SCENARIOS/work.c"
	printf '%s\n' 'event cycles 0 0' 'event instructions 0 1 member' 'event branches 0 4 member' 'program work' \
		'sample 7 cycles leaf' 'sample 3 instructions leaf' 'sample 5 branches leaf' >scenario
	stage --scenario scenario "$SCENARIOS/kernel.case"
	for mode in --stdio --stdio2; do
		show "perf annotate $mode --no-source -n --no-group leaf"
		expect succeeded
		expect same "$(samples_by_line)" '7 3 5'
	done
}

@test "a report of data types on powerpc ends well" {
	! is_sanitized || skip "UBSan stops at stock's qsort() of powerpc's empty table of instructions"
	needs clang ld.lld
	has_option annotate --data-type || skip "this perf has no data types"
	echo 'struct pair { long a, b; }; long leaf(struct pair *p) { return p->a + p->b; }' |
		clang --target=powerpc64le-linux-gnu -g -O1 -nostdlib -static -fuse-ld=lld -Wl,-e,leaf -o pair -x c - ||
		skip "clang cannot build for powerpc"
	printf '%s\n' 'event cycles 0 0' 'program pair' 'sample 3 cycles leaf' >scenario
	sed 's/^arch ppc64$/arch ppc64le/' "$CASES/report-ppc64-annotate.case" >layout
	stage --scenario scenario layout
	show 'perf report --stdio -s type'
	expect succeeded
	expect prints 100.00%
}

# bats test_tags=ours
@test "perf annotate's TUI goes on after a symbol that is over the limit" {
	needs tui
	EDIT='s/ branch=.*//' scenario huge
	printf '[annotate]\nmax_symbol_size = 1k\n' >.perfconfig
	tui perf annotate
	see max_symbol_size
	press Space
	expect see nop
	expect_quit q
}
