#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Reports of memory samples on hybrid x86, in what belongs to no one fault.

load lib/fault
load lib/mem
load lib/proof

@test "--stdio counts every sample once, grouped and not" {
	hybrid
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
	needs tui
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
	needs tui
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
	needs_patch find-the-data-symbol-in-a-report-of-any-width
	needs_tree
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
	needs hybrid
	for group in --group --no-group; do
		same "$("$PERF" report -f --stdio -n -s comm $group -i "$file" | totals | awk '{ n += $1 } END { print n }')" \
			"$("$REPLAY" count "$file")"
	done
}

@test "perf test: the events of a fake hybrid machine" {
	needs_patch check-perf-mems-events-on-a-fake-hybrid-machine
	needs_tree
	cd "$TREE"
	PATH=${PERF%/*}:$PATH perf_test 'fake hybrid machine'
}

# bats test_tags=ours, proves:annotate-a-symbol-for-each-event
@test "a symbol is annotated once for each event" {
	small_hybrid "$LEADER"
	show "perf annotate --stdio datasym 2>/dev/null | grep -c 'Source code'"
	expect same "$output" 4
}

# bats test_tags=ours, proves:find-the-data-symbol-in-a-report-of-any-width
@test "the check of \"Test data symbol\" reads a report of two columns" {
	needs_patch find-the-data-symbol-in-a-report-of-any-width
	small_hybrid "$LEADER"
	source_tree linux
	topology one-core
	sed -n '/^check_result()/,/^}/p' linux/tools/perf/tests/shell/test_data_symbol.sh >check.sh
	show 'PERF_DATA=perf.data; . ./check.sh; check_result && echo Ok || echo FAILED'
	expect same "$output" Ok
}
