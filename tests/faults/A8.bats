#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf report leaks the disassembly of each function that it annotates
# Harm: other
# Who: Anyone who has perf report disassemble many functions of a recording with branch stacks.
# Cause: Nothing frees the lines that perf report keeps for a symbol's IPC, nor puts the references that perf annotate
# Cause: takes for a branch.
# Risk: perf report and perf annotate are reached, on a recording with branch stacks. A mistake would show as a crash,
# Risk: most likely at their end.
# Bases: >5.10
# Requires: objdump
# Patch: put-the-references-of-a-branch-stack
# Patch: free-a-symbols-lines-with-it

load ../lib/fault
load ../lib/proof

# Only a debug build of perf annotate frees its session.
# bats test_tags=proof, proves:put-the-references-of-a-branch-stack
@test "a branch stack's maps are freed" {
	fixed_scenario branches
	expect_freed map__new 'perf annotate --stdio -d work'
}

# blocks_left SIZE: show how many blocks of memory perf has not freed after a report of a function of that size.
blocks_left() {
	SIZE=$1 scenario huge
	show "valgrind --undef-value-errors=no --log-file=log perf report --stdio -q -s symbol $OPTIONS"
	prints huge || untestable "A6 hides it"
	show "sed -nE 's/,//g; s/.* in use at exit: .* in ([0-9]+) blocks/\\1/p' log"
	control "valgrind counted no blocks" matches '^[0-9]+$'
}

# bats test_tags=proves:free-a-symbols-lines-with-it
@test "a symbol's lines are freed" {
	local few
	needs_patch free-a-symbols-lines-with-it
	needs valgrind
	blocks_left 100
	few=$output
	new_folder
	blocks_left 400
	# Each byte is an instruction, and so a line.
	expect test $((output - few)) -lt $((0x300))
}
