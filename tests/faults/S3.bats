#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A symbol in the last page of the address space is [unknown]
# Harm: other
# Who: Anyone whose kernel has code in the last page of the address space.
# Cause: Rounding the symbol's end up to a page boundary overflows, so the symbol ends before it starts.
# Risk: The rounding is used by each command that loads symbols without a size, such as perf report, script and top.
# Risk: Its result changes only where it overflowed. A mistake would show as [unknown] in the last symbol of a table.
# Bases: all
# Patch: dont-wrap-when-rounding-a-symbols-end

load ../lib/fault

# bats test_tags=proves:dont-wrap-when-rounding-a-symbols-end
@test "a symbol in the last page resolves" {
	expect_names kallsyms top-of-address-space
}
