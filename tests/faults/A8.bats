#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf report leaks the lines of each symbol that it disassembles
# Cause: Nothing frees the lines that perf report keeps for a symbol's IPC, nor puts the references that perf annotate
# Cause: takes for a branch.
# Risk: perf report and perf annotate are reached, on a recording with branch stacks. A mistake would show as a crash,
# Risk: most likely at their end.
# Bases: >5.10
# Requires: objdump nm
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

# bats test_tags=proves:free-a-symbols-lines-with-it
@test "a symbol's lines are freed" {
	needs_patch free-a-symbols-lines-with-it
	fixed_scenario branches
	expect_freed disasm_line__new "perf report --stdio -s symbol $OPTIONS"
}
