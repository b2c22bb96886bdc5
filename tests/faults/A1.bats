#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf report runs out of memory when a sample falls in a huge symbol
# Harm: allocation
# Who: Anyone whose samples fall in a symbol of many megabytes, in the TUI of perf report or in perf annotate. perf
# Who: makes such symbols when it stretches a kernel symbol over a gap.
# Cause: For annotation, perf allocates a histogram entry for each byte of a symbol, however few samples it has, and
# Cause: gives up when that fails.
# Risk: The store of samples changes for perf annotate, perf top and the TUI of perf report, and a symbol of over 16
# Risk: MiB is no longer disassembled unless annotate.max_symbol_size is raised. A mistake would show as wrong
# Risk: percentages beside instructions, or as a jump arrow that points to the wrong line.
# Bases: <=6.1
# Patch: keep-a-symbols-samples-in-order-of-their-offset
# Patch: add-a-limit-on-the-size-of-what-is-disassembled
# Patch: index-a-symbols-instructions-not-its-bytes

load ../lib/fault
load ../lib/huge

# bats test_tags=proves:keep-a-symbols-samples-in-order-of-their-offset
@test "the samples of a symbol of 1 GiB are counted in 8 GB" {
	# -D counts the samples, and disassembles nothing.
	command="$(within_memory 8000000)perf annotate --stdio -D >/dev/null"
	unbranched 1000
	show "$command"
	control "perf annotate -D fails even on a small symbol" succeeded
	unbranched "$GIGABYTE"
	show "$command"
	expect succeeded
}

@test "the TUI of perf report shows them all, in 8 GB" {
	built_with libslang || moot "this perf has no TUI, and only that keeps a report's samples for annotation"
	needs terminal
	for size in 1000 "$GIGABYTE"; do
		unbranched "$size"
		tui bash -c "$(within_memory 8000000)exec perf report -n --tui --sort=sym"
		within 20 past_warnings reported
		on_screen '%|fail|memory'
		[ "$size" != 1000 ] || within 5 counts_are $'128 huge\n16 small'
	done
	expect within 1 past_warnings counts_are $'128 huge\n16 small'
}

# bats test_tags=ours, proves:index-a-symbols-instructions-not-its-bytes, proves:find-an-instruction-by-binary-search
@test "it is annotated in 4 GB" {
	unbranched "$GIGABYTE"
	printf '[annotate]\nmax_symbol_size = 0\n' >.perfconfig
	CPU=15 show "$(within_memory 4000000)"'perf annotate --stdio2 huge 2>&1 | grep -E "annotate|memory|75.00"'
	expect prints 75.00
}

# bats test_tags=ours
@test "--mem-mode counts a huge symbol" {
	same_at_any_size report --stdio --mem-mode --no-branch-stack -n -s sym
	has "$(<rows)" ' 128 [.] huge'
}

# bats test_tags=ours
@test "the TUI counts a huge symbol as --stdio does, and 'a' says why it is not shown" {
	needs tui
	SIZE=$TERABYTE scenario huge
	tui perf report --no-branch-stack -n -s sym
	agrees_with_stdio --no-branch-stack -n -s sym
	press a
	see annotate.max_symbol_size
	# The first arrow only shows the cursor.
	press Space Down Down a
	see nop
}
