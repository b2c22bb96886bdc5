#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Kernel samples on ARM are named $a or $d, after the assembler's mapping symbols
# Harm: names
# Who: Anyone who profiles an ARM kernel whose kallsyms lists $a and $d.
# Cause: kallsyms lists the symbols $a and $d, which the assembler puts wherever ARM code or data begins. perf takes
# Cause: them for functions.
# Risk: Each command that reads kallsyms, such as perf report, script and top, now passes over those lines. A mistake
# Risk: would drop a real symbol whose name begins with $, and its samples would go to the function before it.
# Bases: <=5.10
# Patch: ignore-arms-mapping-symbols-in-kallsyms

load ../lib/fault

# bats test_tags=proves:ignore-arms-mapping-symbols-in-kallsyms
@test "ARM's mapping symbols name nothing" {
	expect_names kallsyms arm-mapping-symbols
}
