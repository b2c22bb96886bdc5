#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf mem refuses to record if one kind of core has no memory events
# Harm: loss
# Who: Anyone who runs perf mem record or perf c2c record on a hybrid processor, if one kind of core lacks a memory
# Who: event.
# Cause: perf mem and perf c2c expect each core PMU to have every memory event, and choose between Intel's and AMD's
# Cause: events by CPUID and not by the PMUs that the kernel has.
# Risk: perf mem record and perf c2c record choose their events anew, also on machines with one kind of core. A mistake
# Risk: would show as a refusal to record, or as a missing event in the command line that -v prints.
# Bases: >5.10
# Requires: x86-64 memcheck
# Patch: choose-memory-events-by-sysfs
# Patch: record-on-the-pmus-that-have-memory-events
# Patch: list-the-events-of-every-pmu

load ../lib/fault
load ../lib/mem

DRY_RUN='mem record -v --dry-run true'

@test "where one kind of core has no memory events, the other's are recorded" {
	show_on hybrid "$DRY_RUN"
	! bad_access || untestable "H3 hides it"
	# A base whose series has no fix knows none either.
	prints cpu_atom/mem-loads >/dev/null || { needs hybrid; untestable "this perf knows no hybrid machines"; }
	show_on bare-atom "$DRY_RUN"
	expect succeeded
	expect matches 'calling: .*cpu_core/mem-loads'
	expect not prints cpu_atom/mem-
}

# bats test_tags=ours, proves:record-on-the-pmus-that-have-memory-events
@test "exactly those are asked for, and the cores that are left out are named" {
	needs hybrid
	show_on atom-without-stores "$DRY_RUN"
	expect matches 'left out.*calling: .*cpu_core/mem-stores'
	expect not prints cpu_atom/mem-stores
	asks bare-atom atom-without-stores
}

# bats test_tags=ours, proves:choose-memory-events-by-sysfs
@test "the event of AMD's IBS is chosen by sysfs, whatever this machine is" {
	needs hybrid
	show_on amd-ibs "$DRY_RUN"
	expect matches 'calling: .*ibs_op'
	asks amd-ibs
}

# bats test_tags=ours, proves:list-the-events-of-every-pmu
@test "-e list -v shows every PMU" {
	needs hybrid
	LEAKS=1 show_on hybrid 'mem record -v -e list'
	expect succeeded
	expect prints cpu_core/mem-stores/P
	expect prints cpu_atom/mem-stores/P
}
