#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf report exits with 0 after a failure
# Harm: other
# Who: Any script that trusts the exit status of perf report.
# Cause: cmd_report() overwrites the result of the report in order to drop the key that ended the browser, and several
# Cause: of its error paths set no result.
# Risk: The exit status of perf report changes, and with it that of perf mem report and perf kvm report, which call it.
# Risk: A script that took a broken report for a whole one will now stop. A mistake would show as a failure status
# Risk: after a good report.
# Bases: all
# Patch: exit-with-an-error-after-a-failure

load ../lib/fault

# bats test_tags=proves:exit-with-an-error-after-a-failure
@test "perf report fails if a sample does, in the first round or a later one" {
	for nth in 1 10; do
		damaged_sample $nth
		show 'perf report --stdio'
		expect failed
	done
}

# bats test_tags=ours
@test "the TUI fails, and says why, if samples would be missing" {
	needs injection tui
	scenario huge
	failing=$(site hist_entry__new "$PERF" report --stdio --no-branch-stack)
	tui env LD_PRELOAD="$INJECTOR" FAIL_ALLOC_SITE="$failing" perf report --no-branch-stack
	within 30 past_warnings shows 'out of memory'
	ends
	[ "$(exit_status)" != 0 ]
}
