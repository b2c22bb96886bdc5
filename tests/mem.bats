#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # bats sets stderr
# perf mem on hybrid x86, with a fake sysfs and reconstructed recordings.

load lib/common
load lib/scenario
load lib/sysfs
load lib/tui

topology() {
	[[ $(uname -m) == @(x86_64|i?86) ]] || skip "these are the PMUs of x86"
	fake_sysfs "$TOP/tests/topologies/$1.topology"
}

# With a check of each access. valgrind also makes CPUID say Intel, on any host.
checked() {
	if is_sanitized; then "$@"; else valgrind -q --error-exitcode=99 "$@"; fi
}

needs_checker() { is_sanitized || command -v valgrind >/dev/null || skip "valgrind is not installed"; }
needs_hybrid() { [ "$BASE" != 5.10 ] || skip "this base knows only the memory events of one PMU, named cpu"; }

# asks TOPOLOGY...: perf mem and perf c2c ask for exactly its events, and perf record can parse them.
asks() {
	local name tool
	needs_checker
	for name; do
		topology "$name"
		for tool in mem c2c; do
			run -0 checked "$PERF" "$tool" record -v --dry-run true
			same "$(grep '^calling: ' <<<"$output" | tr ' ' '\n' | grep / | sort)" "$(printf %s "$ASKS" | sort)"
			same "$(sed -n 's/.*left out: //p' <<<"$output" | uniq)" "$LEFT_OUT"
		done
	done
}

hybrid() {
	KERNEL_CASE=$LAYOUTS/amd64-7.3.layout.xz scenario hybrid kallsyms "${1:-}"
	# 5.10's perf mem wants memory events on this machine even to report.
	[[ $("$STOCK" mem -h 2>&1) != *'not supported'* ]] || topology one-core
}

# perf report splits a group whose leader is called mem-loads-aux. This one it leaves whole.
hybrid_by_encoding() { EDIT='s/mem-loads-aux/event=0x3,umask=0x82/' hybrid "$@"; }

# "SAMPLES SYMBOL..." for each row, with a group's columns added up.
totals() {
	awk '/^[ +-]*[0-9.]+%/ { n = 0; names = ""
		for (i = 1; i <= NF; i++) if ($i ~ /^[0-9]+$/) n += $i; else if ($i ~ /^[a-z]/) names = names " " $i
		if (n) print n names }' | sort -n
}

# This kernel's kallsyms lists init_task as text, so perf prints no offset in it.
ROWS='2 datasym workload_datasym_buf1+0x0
3 datasym workload_datasym_buf1+0x38
5 datasym workload_datasym_buf1+0x38
7 vfs_read init_task
9 datasym workload_datasym_buf1+0x0'

@test "founding report, Intel hybrid: the events of one, two and three core PMUs, beside 60 uncore PMUs" {
	asks one-core
	needs_hybrid
	asks hybrid three-cores many-uncore
}

@test "the event of AMD's IBS, whatever this machine is" {
	needs_hybrid
	asks amd-ibs
}

@test "H2: where only some cores have memory events, they are recorded and the others named" {
	needs_hybrid
	asks bare-atom atom-without-stores
}

@test "H2: -e list -v shows every PMU" {
	needs_hybrid
	topology hybrid
	needs_checker
	run -0 checked "$PERF" mem record -v -e list
	has "$output" 'cpu_core/mem-stores/P'
	has "$output" 'cpu_atom/mem-stores/P'
}

@test "H3: all options at once fit the arguments" {
	topology one-core
	needs_checker
	local flags=(-p)
	[[ $("$PERF" mem -h 2>&1) != *--data-page-size* ]] || flags+=(--data-page-size)
	# perf record then refuses the last two together. -v reads the arguments up to their NULL.
	run -129 checked "$PERF" mem "${flags[@]}" record -v --all-user --all-kernel true
}

counts_once() {
	local group
	for group in '' --group --no-group; do
		same "$("$PERF" mem report --stdio --kallsyms kallsyms -s sym,symbol_daddr $group | totals)" "$ROWS"
		same "$("$PERF" report --stdio --kallsyms kallsyms -n -s sym $group | totals)" "$(cut -d' ' -f1,2 <<<"$ROWS")"
	done
}

@test "--stdio counts every sample once, grouped and not" {
	hybrid
	counts_once
}

@test "H1: so it does when the group is not split, and its leader has no sample" {
	hybrid_by_encoding
	counts_once
}

# Every event's rows, by way of the menu of events.
browse() {
	local entries i
	see 'Available samples'
	entries=$(screen | grep -cE '^[0-9]+ ')
	for ((i = 0; i < entries; i++)); do
		press Enter
		see 'Event count'
		screen >>screens
		press Escape
		see 'Available samples'
		press Down
	done
}

@test "the TUI counts every sample once, grouped and not" {
	hybrid_by_encoding
	for group in --group --no-group; do
		rm -f screens
		tui "$PERF" mem report --kallsyms kallsyms -s sym,symbol_daddr $group
		browse
		same "$(totals <screens)" "$ROWS"
	done
}

@test "annotation works for every event, grouped and not" {
	hybrid 'sample 1 cpu_core/mem-loads-aux/ datasym+50 data=workload_datasym_buf1'
	for group in '' --group; do
		run -0 "$PERF" annotate --stdio -n --kallsyms kallsyms $group datasym
		same "$(awk '/ nop *$/ { for (i = 1; $i != ":"; i++) if ($i) print $i, $(NF - 1) }' <<<"$output" | sort -n | xargs)" \
			'1 2050: 2 2010: 3 2020: 5 2030: 9 2040:'
	done
}

shows_two_columns() { [[ $(screen) =~ \ 1\ {6,7}0\  ]]; }

# Old bases give no such warning.
dismiss_no_source() {
	grep -qa 'no source code' "$STOCK" || { see nop; return; }
	see 'no source code'
	press Space
}

@test "the TUI annotates one symbol for a lone event and then for a group" {
	hybrid_by_encoding 'sample 1 cpu_core/mem-loads-aux/ datasym+50 data=workload_datasym_buf1'
	# With the source shown, the lines are kept from one event to the next.
	printf '[annotate]\nhide_src_code = false\nshow_nr_samples = true\n' >.perfconfig
	tui "$PERF" report -n -s sym --kallsyms kallsyms --symbols datasym
	see 'Available samples'
	press Enter
	see '[.] datasym'
	press a
	dismiss_no_source
	see ' 2 '
	press Escape
	see '[.] datasym'
	press Escape
	see 'Available samples'
	press Down Down Enter
	see 'anon group'
	press a
	dismiss_no_source
	within 30 shows_two_columns
}

# upstream_verdict: run "Test data symbol" with this folder's recording in place of a new one.
upstream_verdict() {
	mkdir -p bin
	cat >bin/perf <<-'END'
		#!/bin/bash
		case "$*" in
		*'-e list'*) echo 'mem-ldst ibs_op//: available' ;;
		'mem record'*) [[ $* =~ -o\ ([^ ]+) ]] && cp perf.data "${BASH_REMATCH[1]}" ;;
		'test -vv'*) printf ' %s\n' workload_datasym_buf1 buf1 ;;
		*) exec "$PERF" "$@" ;;
		esac
	END
	chmod +x bin/perf
	PATH=$PWD/bin:$PATH bash "$TREE/tools/perf/tests/shell/test_data_symbol.sh"
}

@test "\"Test data symbol\" passes a right report of one or two columns, and fails a wrong one" {
	needs_tree
	[ -f "$TREE/tools/perf/tests/shell/test_data_symbol.sh" ] || skip "this base has no such test"
	hybrid
	upstream_verdict
	hybrid_by_encoding 'sample 1 cpu_core/mem-loads-aux/ datasym data=workload_datasym_buf1'
	upstream_verdict
	hybrid 'sample 1 cpu_core/mem-loads,ldlat=30/ datasym data=workload_datasym_buf1+8'
	run -1 upstream_verdict
}

@test "a real hybrid recording is counted whole" {
	local file=${RECORDINGS:-}/perf.data.hybrid_topology
	[ -f "$file" ] || skip "RECORDINGS has no perf.data.hybrid_topology"
	needs_hybrid
	for group in --group --no-group; do
		same "$("$PERF" report -f --stdio -n -s comm $group -i "$file" | totals | awk '{ n += $1 } END { print n }')" \
			"$("$REPLAY" count "$file")"
	done
}

@test "perf test: the events of a fake hybrid machine" {
	needs_tree
	[ -f "$TREE/tools/perf/tests/shell/mem_hybrid_events.sh" ] || skip "this base's series has no such test"
	cd "$TREE"
	PATH=${PERF%/*}:$PATH perf_test 'fake hybrid machine'
}
