#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: With the kallsyms of another boot, all samples in the core kernel are [unknown]
# Harm: other
# Who: Anyone on s390 or ARM who reads a recording with the kallsyms of another boot.
# Cause: maps__split_kallsyms() tests a symbol's address in the other boot against the recorded kernel map. Where
# Cause: modules lie below the kernel, as on s390 and ARM, no core symbol passes that test.
# Affects: It came with commit 295d8a03ca04 ("perf tools: Fallback to initial kernel map properly").
# Risk: One comparison changes, which perf report, script and annotate reach when they read kallsyms. A mistake would
# Risk: show as [unknown] for the core kernel, or as maps named [kernel].N.
# Bases: >6.12
# Patch: test-the-relocated-address-against-the-kernel-map

load ../lib/fault

# bats test_tags=proves:test-the-relocated-address-against-the-kernel-map
@test "the core kernel is named from the kallsyms of another boot" {
	expect_names other-boot arm-core
}

# bats test_tags=ours
@test "the modules are not, as nothing shows them to be the same builds" {
	expect scores other-boot "$CASES/two-modules.case"
}

# bats test_tags=slow
@test "the captured kernels, where just the modules without a .ko are unknown" {
	corpus --route other-boot,ko-other-boot
}
