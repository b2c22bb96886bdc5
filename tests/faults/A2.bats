#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf silently drops the cycle counts of a huge symbol, for which it asks for too much memory
# Harm: allocation
# Who: Anyone who reports or annotates a recording with branch stacks, if a branch leads into a symbol of many
# Who: megabytes.
# Cause: The first branch into a symbol allocates a record of cycles for each byte of it. When that fails, perf leaves
# Cause: the symbol's blocks out and exits with 0.
# Risk: Recordings with branch stacks are reached, in perf report --total-cycles, perf report -b, perf diff -c cycles
# Risk: and perf annotate. A mistake would show as a missing block, or as wrong cycles or IPC.
# Bases: all
# Patch: keep-cycles-only-for-the-blocks-that-have-them
# Patch: fail-a-report-of-cycles-that-lacks-some-of-them

load ../lib/fault
load ../lib/huge

# Without a source line, 5.10 prints a bare offset in hex.
BLOCK='-> +(huge\+64|40)]'

# bats test_tags=proves:keep-cycles-only-for-the-blocks-that-have-them
@test "--total-cycles keeps the blocks of a symbol of 1 GiB, in 8 GB" {
	command="$(within_memory 8000000)perf report --stdio --total-cycles"
	scenario huge
	show "$command"
	! crashed || untestable "A6 hides it"
	control "--total-cycles shows no block even of a small symbol" matches_line "$BLOCK"
	SIZE=$GIGABYTE scenario huge
	show "$command"
	expect succeeded
	expect matches_line "$BLOCK"
}

# bats test_tags=ours
@test "--total-cycles gives the same rows at any size" {
	same_at_any_size report --stdio --total-cycles
	# 0x60 samples with blocks of 5 and 7 cycles, and 0x20 with one of 2.
	has "$(grep -E -- "$BLOCK" rows)" ' 1.2K '
	same "$(wc -l <rows)" 3
}

# bats test_tags=ours
@test "so does diff -c cycles" {
	same_at_any_size diff -c cycles perf.data perf.data
	same "$(grep -c 'huge *$' rows)" 2
}

# bats test_tags=ours
@test "the TUI shows a huge symbol's blocks" {
	needs tui
	SIZE=$TERABYTE scenario huge
	tui perf report --total-cycles
	see 'Sampled Cycles'
	screen | grep -E -- "$BLOCK"
}

# bats test_tags=proof, proves:fail-a-report-of-cycles-that-lacks-some-of-them
@test "a report that lacks a block fails" {
	scenario huge
	starving block_info__new 'perf diff -c cycles -q perf.data perf.data'
	expect not succeeded
}
