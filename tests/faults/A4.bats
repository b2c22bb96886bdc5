#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf top -z shows wrong percentages in annotation, and writes past a buffer
# Harm: loss
# Who: Anyone who runs perf top -z and annotates a function there.
# Cause: symbol__annotate_zero_histogram() starts at one event's histogram but clears the size of all of them, and it
# Cause: keeps the counts for each address.
# Affects: It came with commit f59e3660cd84 ("perf annotate: Remove sym_hist.addr[] array").
# Risk: perf top is reached, when it zeroes the counts of the function that it annotates. A mistake would show there as
# Risk: percentages that do not add up to 100, or as a crash.
# Bases: >6.1
# Requires: objdump terminal
# Patch: zero-only-the-events-own-histogram

load ../lib/fault

# The sum of the percentages in each whole display of the function that has any.
sums() { sed 's/\x1b\[[0-9;]*m//g' "$PRIVATE/screens" | awk '/PerfTop/ { if (sum) print int(sum); sum = 0 } $2 == ":" { sum += $1 }'; }
has_three_sums() { [ "$(sums | wc -l)" -ge 3 ]; }

# expect_percentages SYMBOL: ask perf top --stdio for its code, and watch it for a while.
expect_percentages() {
	echo "Press s, and name $1."
	press s
	see 'Enter details symbol'
	: >"$PRIVATE/screens"
	terminal pipe-pane "cat >>'$PRIVATE/screens'"
	press "$1" Enter
	within 20 has_three_sums
	echo "The percentages add up to $(sums | sed -n 3p)."
	expect test "$(sums | sed -n 3p)" -le 101
}

# bats test_tags=proves:zero-only-the-events-own-histogram
@test "with -z, a function's percentages add up to 100" {
	spinning
	tui perf "${top[@]}" --stdio -z
	see spin
	expect_percentages spin
}

# bats test_tags=ours
@test "so they do for the second event" {
	working
	tui perf "${top[@]}" --stdio -z -e task-clock:u
	see leaf
	press E
	see 'Enter details event counter'
	press 1 Enter
	see leaf
	expect_percentages leaf
	grep -q 'Disassembly of work for task-clock' "$PRIVATE/screens"
	expect_quit q
}
