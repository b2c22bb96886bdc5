#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Errors that belong to no one fault.

load lib/fault
load lib/proof

# bats test_tags=ours, proves:dont-sort-by-a-freed-sessions-environment
@test "perf diff does not sort by a freed session's environment" {
	needs_patch dont-sort-by-a-freed-sessions-environment
	scenario huge
	expect_clean 'perf diff -s local_ins_lat perf.data perf.data'
}
