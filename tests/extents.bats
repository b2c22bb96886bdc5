#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Where symbols end, in what belongs to no one fault.

load lib/fault

# bats test_tags=proves:find-the-function-around-a-nested-symbol
@test "the rest of a function is found behind one that is nested in it" {
	expect_names vmlinux nested-function
}

# bats test_tags=proves:ignore-local-labels-in-kallsyms
@test "local labels name nothing" {
	expect_names kallsyms local-labels
}

@test "addresses printed as (null) cost no symbol" {
	expect_names kallsyms null-addresses
}

# bats test_tags=proves:give-each-run-of-core-symbols-a-map
@test "the kernel's map does not reach from the image to a far symbol" {
	stage "$CASES/far-core-symbol.case"
	show "perf script -F ip,sym,dso $OPTIONS"
	expect matches_line 'e0000000 \[unknown\] \(\[unknown\]\)'
}
