#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Another machine's recording gets this host's kernel names
# Harm: names
# Who: Anyone who records on one machine and reads on another.
# Cause: dso__find_kallsyms() returns /proc/kallsyms whatever its comparison of build-ids says, so the copy in the
# Cause: build-id cache is never reached.
# Affects: It came with commit 4fba95fc383f ("perf tools: Use machine->root_dir to find /proc/kallsyms").
# Risk: perf report, script, annotate and top choose their kallsyms here. A mistake would refuse /proc/kallsyms for a
# Risk: recording of the running kernel, whose kernel samples would then be [unknown].
# Bases: >6.12
# Patch: dont-use-proc-kallsyms-for-another-build-id

load ../lib/fault
load ../lib/foreign

# bats test_tags=proves:dont-use-proc-kallsyms-for-another-build-id
@test "another kernel's recording is named from its kallsyms in the build-id cache" {
	stage --route cache "$CASES/s390-core.case"
	show_masked_names
	expect prints '101010 work '
}

@test "without that kallsyms, it gets none of this host's names" {
	needs kernel-symbols
	foreign "arch $(uname -m)" "release $(uname -r)" 'build-id 00112233445566778899aabbccddeeff00112233'
	[ -r /sys/kernel/notes ] || skip "this kernel's build-id cannot be read"
	show_masked_names
	expect not prints A_NAME_OF_THIS_HOST
}

# bats test_tags=ours
@test "it then has no names at all, and one warning gives the build-id" {
	[ -r /sys/kernel/notes ] || skip "this kernel's build-id cannot be read"
	foreign "arch $(uname -m)" "release $(uname -r)" 'build-id 00112233445566778899aabbccddeeff00112233'
	unnamed_with_one_warning
	has "$stderr" 00112233445566778899aabbccddeeff00112233
}

# bats test_tags=slow
@test "the captured kernels, from a file" {
	corpus --route cache
}

# bats test_tags=slow
@test "the captured kernels, from a pipe" {
	[[ $("$STOCK" record -h 2>&1) == *--buildid-mmap* ]] || skip "this base reads no build-id from a map's record"
	corpus --route pipe
}
