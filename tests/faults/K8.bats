#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: KSYMBOL records are not byte-swapped
# Cause: PERF_RECORD_KSYMBOL has no entry in the table of byte-swapping functions. On s390, perf also uses a module's
# Cause: .text address from sysfs when kptr_restrict has made it 0.
# Risk: The swap reaches perf report and script only for a recording of the other byte order, where a mistake would
# Risk: leave BPF programs [unknown]. The other change reaches perf record and top on s390, where a mistake would shift
# Risk: a module's map and so its names.
# Bases: <=6.12
# Patch: check-the-address-of-a-modules-text
# Patch: byte-swap-ksymbol-records

load ../lib/fault
load ../lib/proof

# bats test_tags=proves:byte-swap-ksymbol-records
@test "KSYMBOL records are read in either byte order" {
	expect_names kallsyms s390-bpf x86-bpf
}

# Only an s390 build has this code, so the test compiles that file for this machine.
# bats test_tags=proof, proves:check-the-address-of-a-modules-text
@test "a module's .text address of 0 is not trusted" {
	source_tree linux
	cc -w -D_GNU_SOURCE -Ilinux/tools/{perf,perf/util,perf/util/include,include,lib,lib/api,lib/perf/include,arch/x86/include} \
		-ffunction-sections -Wl,--gc-sections -o module-text "$SCENARIOS/module-text.c" \
		linux/tools/perf/arch/s390/util/machine.c linux/tools/lib/api/{fs/fs,debug}.c
	mkdir -p sys/module/disk/sections
	echo 0x0000000000000000 >sys/module/disk/sections/.text
	SYSFS_PATH=$PWD/sys show ./module-text
	expect same "$output" '[disk] starts at 0x3ff80000000, and has 0x2000 bytes'
}
