#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: BPF programs have no names in a recording of the other byte order
# Harm: other
# Who: Anyone who reads a recording with BPF programs on a machine of the other byte order.
# Cause: PERF_RECORD_KSYMBOL has no entry in the table of byte-swapping functions. On s390, perf also uses a module's
# Cause: .text address from sysfs when kptr_restrict has made it 0.
# Risk: The swap reaches perf report and script only for a recording of the other byte order, where a mistake would
# Risk: leave BPF programs [unknown]. The other change reaches perf record and top on s390, where a mistake would shift
# Risk: a module's map and so its names.
# Bases: <=6.12
# Patch: byte-swap-ksymbol-records

load ../lib/fault

# bats test_tags=proves:byte-swap-ksymbol-records
@test "KSYMBOL records are read in either byte order" {
	expect_names kallsyms s390-bpf x86-bpf
}
