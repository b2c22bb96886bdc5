#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Proofs of the patches for what annotation does when an allocation fails.
# Requires: x86-64 cc objdump

load lib/fault

ANNOTATE='perf annotate --stdio --objdump objdump -d work'

# bats test_tags=proof, proves:dont-pass-off-part-of-a-function-as-all-of-it
@test "a function that lacks a line is not printed, and the others of its DSO are" {
	EDIT='/^sample . instructions/d' fixed_scenario calls
	starving expand_tabs "$ANNOTATE 2>&1 | grep -E '>:\$|annotate'"
	expect not prints '<leaf>:'
	expect prints 'annotate leaf'
	expect prints '<middle>:'
}

# bats test_tags=proof, proves:fail-if-a-symbol-is-left-out-for-lack-of-memory
@test "perf annotate then fails" {
	fixed_scenario calls
	expect_told disasm_line__new "$ANNOTATE >/dev/null"
}

# bats test_tags=proof, proves:pass-up-a-failure-to-count-cycles
@test "so it does if the cycles of a block could not be kept" {
	scenario huge
	starving symbol__account_cycles 'perf annotate --stdio2 small >/dev/null'
	expect failed
}

# bats test_tags=ours, proves:make-sure-that-each-event-has-a-histogram
@test "an address without a symbol has a histogram for the second event" {
	needs tui valgrind strip
	EDIT='s/ caller=.*//; /^sample . cycles/d; /disk_exit/d' fixed_scenario calls
	strip work
	rm -rf .debug
	# shellcheck disable=SC2086 # its words
	tui $MEMCHECK --log-file=log perf report -s sym
	within 60 reported
	! shows 'Available samples' || { terminal send-keys End; shows instructions && press Down; press Enter; }
	see '[.] 0x'
	press a
	within 60 shows Percent
	expect not grep -m 1 -A 1 Invalid log
}
