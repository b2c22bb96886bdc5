#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf report merges a function with a copy that is inlined into its neighbour, and the TUI fails with -ERANGE
# Harm: loss
# Who: Anyone who opens a report with inlined frames in the TUI, if a function is inlined into its neighbour.
# Cause: _sort__sym_cmp() takes two symbols of one name for the same if their ranges overlap, and treats the ends as
# Cause: inclusive. An inlined copy has the range of the function that it is inlined into.
# Risk: Sorting by symbol changes, as in perf report, top and diff, but only where one of two symbols is inlined. A
# Risk: mistake would show as one function that is split over two rows.
# Bases: all
# Requires: x86-64 cc
# Patch: dont-merge-an-inlined-function-with-its-neighbour

load ../lib/fault

neighbours() {
	cc -w -g -Os -no-pie -fno-reorder-functions -fno-toplevel-reorder -fno-ipa-icf -fcf-protection=none \
		-o neighbours "$SCENARIOS/neighbours.c" "$@"
}

finds_inlined() { [[ $(reference script --inline -F ip,sym 2>&1) == *'twice (inlined)'* ]]; }

# An old perf finds inlined functions only in a DWARF callchain, so this records one.
record_neighbours() {
	new_folder
	needs recording
	echo 'int spin(void) { for (int i = 0; i < 1 << 25; i++) twice(outer(i)); _exit(0); }' >spin.c
	neighbours -nostartfiles -Wl,-e,spin spin.c
	show 'perf record -q -o perf.data -e cpu-clock:u -F 3000 --call-graph dwarf,256 ./neighbours'
	control "this perf cannot record" succeeded
	finds_inlined || untestable "this perf does not find inlined functions"
}

# bats test_tags=proves:dont-merge-an-inlined-function-with-its-neighbour
@test "a function and its copy that is inlined into its neighbour each have a row" {
	neighbours
	scenario neighbours
	finds_inlined || record_neighbours
	show "perf report --stdio --inline -g none -s sym 2>/dev/null | grep -o '... twice[ a-z()]*' | sed 's/ *\$//' | sort"
	expect same "$output" $'[.] twice\n[.] twice (inlined)'
}

@test "the TUI gets through their samples" {
	built_with libslang || moot "this perf has no TUI"
	needs terminal
	neighbours
	scenario neighbours
	finds_inlined || record_neighbours
	tui perf report --tui --inline -s sym
	within 30 past_warnings reported
	on_screen 'twice|fail'
	expect not ended
}

# bats test_tags=ours
@test "the TUI shows both" {
	needs tui
	neighbours
	scenario neighbours
	[[ $("$STOCK" script --inline -F ip,sym) == *'(inlined)'* ]] ||
		skip "this base finds inlined functions only in DWARF callchains"
	tui perf report -n -s sym
	see '[.] outer'
	has "$(screen | counts)" '5 twice'
	has "$(screen)" 'twice (inlined)'
}
