#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: ARM's mapping symbols name samples
# Bases: 5.10
# Patch: ignore-arms-mapping-symbols-in-kallsyms

load ../lib/fault

# bats test_tags=proves:ignore-arms-mapping-symbols-in-kallsyms
@test "ARM's mapping symbols name nothing" {
	expect_names kallsyms arm-mapping-symbols
}
