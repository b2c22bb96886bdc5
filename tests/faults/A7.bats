#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf annotate -l reads freed memory when it goes on to the next function
# Harm: loss
# Who: Anyone who runs perf annotate -l on more than one function.
# Cause: To print a source line only once, perf keeps a pointer to the last one, which is freed with its symbol.
# Risk: Only perf annotate --stdio -l is reached. A mistake would show as a source line that is missing or printed
# Risk: twice.
# Bases: all
# Requires: objdump
# Patch: forget-the-last-source-line-with-its-symbol

load ../lib/fault
load ../lib/proof

# bats test_tags=proves:forget-the-last-source-line-with-its-symbol
@test "the last source line is not used after its symbol" {
	fixed_scenario calls
	expect_clean 'perf annotate --stdio -l -d work'
}
