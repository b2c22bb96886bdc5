#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf hangs as it looks up a source line in a module
# Harm: loss
# Who: Anyone who asks for the source lines of a module, with a perf that runs addr2line.
# Cause: Without libbfd, perf ends each question to addr2line with one for address 0, and waits for "??:0". A module
# Cause: has code at that address.
# Risk: Each command that shows source lines without libbfd is reached. A mistake would show as a missing source line,
# Risk: or as a hang.
# Bases: 6.1
# Requires: addr2line
# Patch: dont-wait-forever-for-a-modules-source-line

load ../lib/fault

# bats test_tags=proves:dont-wait-forever-for-a-modules-source-line
@test "a search for a module's source line ends" {
	sections
	PERF_PAGER='cat' tui perf script -F ip,sym,srcline --kallsyms kallsyms
	expect ends 5
	expect same "$(exit_status)" 0
}
