#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: An assembler's local label in kallsyms takes the samples of its function
# Harm: names
# Who: Anyone who profiles modules that keep local labels, as on RISC-V.
# Cause: A module keeps its ".L" and "L0" labels if relocations refer to them, as on RISC-V, and perf takes each line
# Cause: of kallsyms for a function.
# Risk: Each command that reads kallsyms is reached. A mistake would hide a real function, whose samples would go to
# Risk: the one before it.
# Bases: <=6.12
# Patch: ignore-local-labels-in-kallsyms

load ../lib/fault

# bats test_tags=proves:ignore-local-labels-in-kallsyms
@test "local labels name nothing" {
	expect_names kallsyms local-labels
}
