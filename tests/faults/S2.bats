#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A module's last function is cut short
# Bases: 7.3 6.12
# Patch: end-kallsyms-symbols-by-the-table

load ../lib/fault

# bats test_tags=proves:end-kallsyms-symbols-by-the-table
@test "a module's last function reaches the end of its map" {
	expect_names kallsyms long-last-function
}
