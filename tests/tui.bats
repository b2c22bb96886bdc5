#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The real TUI of perf report. It collects samples for annotation, which --stdio does not.

load lib/common
load lib/scenario
load lib/site
load lib/tui

# "SAMPLES SYMBOL" for each row, from either front end.
counts() { sed -nE 's/^[ +-]*([0-9.]+% +)+([0-9]+) +\[.\] ([^ ]+).*/\2 \3/p'; }

agrees_with_stdio() {
	see Overhead
	same "$(screen | counts)" "$("$PERF" report --stdio -g none "$@" | counts)"
	[ -n "$(screen | counts)" ]
}

@test "E2: founding report, report OOM: without memory for annotation, one warning and the whole report" {
	needs_malloc
	scenario huge
	options=(--no-branch-stack -n -s sym)
	tui env LD_PRELOAD="$INJECTOR" FAIL_ALLOC_LOG=sites "$PERF" report "${options[@]}"
	see Overhead
	failing=$(site symbol__hists true)
	tui env LD_PRELOAD="$INJECTOR" FAIL_ALLOC_SITE="$failing" "$PERF" report "${options[@]}"
	see "Couldn't annotate huge, but all samples are counted: Out of memory"
	press Space
	agrees_with_stdio "${options[@]}"
	press a
	see "Couldn't annotate huge:"
	press Space q
	ends
	same "$(<status)" 0
}

@test "E1: the TUI fails, and says why, if samples would be missing" {
	needs_malloc
	scenario huge
	failing=$(site hist_entry__new "$PERF" report --stdio --no-branch-stack)
	tui env LD_PRELOAD="$INJECTOR" FAIL_ALLOC_SITE="$failing" "$PERF" report --no-branch-stack
	see 'out of memory'
	ends
	[ "$(<status)" != 0 ]
}

@test "E4: a lack of memory while browsing hides no dialog, and fails the command" {
	needs_malloc
	SIZE=10000000000 scenario huge
	tui env LD_PRELOAD="$INJECTOR" FAIL_ALLOC_LOG=sites "$PERF" report --no-branch-stack -s sym
	see '[.] huge'
	failing=$(site '__hpp__fmt ' true) || skip "this base allocates nothing to print a column"
	tui env LD_PRELOAD="$INJECTOR" FAIL_ALLOC_SITE="$failing" "$PERF" report --no-branch-stack -s sym
	see '[.] huge'
	press a
	see annotate.max_symbol_size
	press Space q
	ends
	[ "$(<status)" != 0 ]
}

@test "E3: a function that is also inlined into its neighbour" {
	cc -g -Os -no-pie -fno-reorder-functions -fno-toplevel-reorder -fno-ipa-icf -fcf-protection=none \
		-o neighbours "$SCENARIOS/neighbours.c"
	scenario neighbours
	[[ $("$STOCK" script --inline -F ip,sym) == *'(inlined)'* ]] ||
		skip "this base finds inlined functions only in DWARF callchains"
	tui "$PERF" report -n -s sym
	see '[.] outer'
	has "$(screen | counts)" '5 twice'
	has "$(screen)" 'twice (inlined)'
}

@test "A1, A3: a huge symbol is counted as by --stdio, and 'a' says why it is not shown" {
	SIZE=10000000000 scenario huge
	tui "$PERF" report --no-branch-stack -n -s sym
	agrees_with_stdio --no-branch-stack -n -s sym
	press a
	see annotate.max_symbol_size
	# The first arrow only shows the cursor.
	press Space Down Down a
	see nop
}

@test "A2: --total-cycles shows a huge symbol's blocks" {
	SIZE=10000000000 scenario huge
	tui "$PERF" report --total-cycles
	see 'Sampled Cycles'
	# Without a source line, 5.10 prints a bare offset in hex.
	screen | grep -E -- '-> +(huge\+64|40)]'
}

@test "founding report, s390 top: the last symbol before the modules costs nothing to annotate" {
	printf '%s\n' 'event cpu-clock 1 0' 'sample 10 cpu-clock __irf_end' >scenario
	"$REPLAY" stage --scenario scenario "$CASES/report-s390-top.case" . >/dev/null
	tui "$PERF" report -n -s sym --kallsyms kallsyms
	agrees_with_stdio -n -s sym --kallsyms kallsyms
	press q
	ends
	same "$(<status)" 0
}
