#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Samples near the end of a module's last function are [unknown]
# Harm: other
# Who: Anyone who profiles a module without its .ko file, if its last function crosses a page boundary.
# Cause: No symbol of its own module follows a module's last function in kallsyms, so perf ends it at a page boundary,
# Cause: and not with the module's map.
# Risk: Every command that names kernel addresses from kallsyms takes the new path, among them perf report, script,
# Risk: top, annotate, probe and kallsyms. A mistake would show as [unknown] or a neighbour's name for kernel or module
# Risk: code.
# Bases: >6.1
# Patch: end-kallsyms-symbols-by-the-table

load ../lib/fault

# bats test_tags=proves:end-kallsyms-symbols-by-the-table
@test "a module's last function reaches the end of its map" {
	expect_names kallsyms long-last-function
}
