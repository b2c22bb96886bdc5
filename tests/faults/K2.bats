#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: With kallsyms from another boot, no core sample resolves
# Bases: 7.3
# Patch: test-the-relocated-address-against-the-kernel-map

load ../lib/fault

# bats test_tags=proves:test-the-relocated-address-against-the-kernel-map
@test "the core kernel is named from the kallsyms of another boot" {
	expect_names other-boot arm-core
}

# bats test_tags=ours, proves:name-modules-with-kallsyms-from-another-boot
@test "so are the modules" {
	expect_names other-boot two-modules
}

# bats test_tags=slow
@test "the captured kernels, with and without .ko files" {
	corpus --route other-boot,ko-other-boot
}
