#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf mem record overflows its array of arguments, or crashes while it fills it
# Harm: loss
# Who: Anyone who gives perf mem record many of its options at once.
# Cause: The array of arguments for perf record has a fixed number of entries for each PMU, which is too few when all
# Cause: options are given.
# Risk: Only the size of that array changes, in perf mem record and, after 5.10, in perf c2c record. If it were still
# Risk: too small, those commands would corrupt their heap or crash before they record.
# Bases: all
# Requires: x86-64 memcheck
# Patch: leave-room-for-all-arguments-of-perf-record

load ../lib/fault
load ../lib/mem

# bats test_tags=proves:leave-room-for-all-arguments-of-perf-record
@test "all options at once fit the arguments" {
	topology one-core
	flags=-p
	! has_option mem --data-page-size || flags+=' --data-page-size'
	# perf record then refuses the last two together. -v reads the arguments up to their NULL.
	LEAKS=1 show_on one-core "mem $flags record -v --all-user --all-kernel true"
	expect not bad_access
	control "this perf does not get as far as recording on a fake machine" test "$status" = 129
}

@test "founding report, Intel hybrid: the walk over PMUs starts at the first" {
	show_on one-core 'mem record -v --dry-run true'
	expect not bad_access
	control "this perf does not get as far as recording on a fake machine" prints 'calling: '
	expect matches 'calling: .*cpu/mem-loads'
}

# bats test_tags=ours
@test "it asks for the events of one core PMU" {
	asks one-core
}

# bats test_tags=ours
@test "it asks for those of two and three, and beside 60 uncore PMUs" {
	needs hybrid
	asks hybrid three-cores many-uncore
}
