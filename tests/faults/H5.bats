#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Annotating a group of events aborts, or overflows the heap if the groups differ in size
# Harm: loss
# Who: Anyone who annotates a recording of groups of events.
# Cause: A line of an annotation has room for the events that it was made for, and perf fills it for those of another
# Cause: group.
# Risk: perf annotate and the TUI of perf report are reached. A mistake would show as wrong or missing percentages
# Risk: beside instructions.
# Bases: all
# Requires: objdump
# Patch: fill-only-the-columns-that-a-line-has
# Patch: give-each-line-room-for-the-events-that-are-shown

load ../lib/fault
load ../lib/mem

# bats test_tags=proves:fill-only-the-columns-that-a-line-has
@test "--no-group fills only the columns that a line has" {
	small_hybrid "$LEADER" '/^sample.*cpu_atom/d'
	show 'perf annotate --stdio --no-group datasym >/dev/null'
	expect succeeded
}

shows_code() { shows nop || shows 'no source code' || ended; }

annotate_it() {
	press a
	within 20 shows_code || :
	! shows 'no source code' || press Space
	within 2 shows nop || :
}

# bats test_tags=ours, proves:give-each-line-room-for-the-events-that-are-shown
@test "each line has room for the events that are shown" {
	local key=sym branch=branch=datasym+8,datasym,5
	needs tui valgrind
	# An old base keeps the lines only if it made them for the IPC column.
	if in_bases '>6.12'; then
		small_hybrid "$LEADER"
	else
		key=symbol
		small_hybrid "$LEADER" "s/^sample.*/& $branch/"
	fi
	# With the source shown, the lines are kept from one event to the next.
	printf '[annotate]\nhide_src_code = false\nshow_nr_samples = true\n' >.perfconfig
	tui valgrind -q --undef-value-errors=no --log-file=log perf report -n -s $key
	see 'Available samples'
	if [ "$key" = sym ]; then
		echo 'Annotate datasym for a lone event, and then for the group:'
		press Enter
		see '[.] datasym'
		annotate_it
		press Escape
		see '[.] datasym'
		press Escape
		see 'Available samples'
	else
		echo 'Annotate datasym for the group:'
	fi
	press Down Down Enter
	see 'anon group'
	annotate_it
	sed -nE 's/^==[0-9]+== (Invalid .*)/\1/p' log | sed q
	output=$(on_screen '^ +[0-9]+ .*nop' | sed 's/ x / | /; q')
	echo "$output"
	expect test ! -s log
	expect matches '^ 1 [0-9]+ '
}
