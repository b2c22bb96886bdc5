#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Samples in another kernel's vDSO get the names of the running kernel's
# Harm: names
# Who: Anyone who reads a recording without build-ids under another kernel.
# Cause: Without a build-id for the vDSO, perf reads its own, whatever kernel the recording is from.
# Risk: The patch reaches every command that names samples in the vDSO. A mistake would leave those of the running
# Risk: kernel [unknown], with a warning.
# Bases: all
# Patch: dont-name-another-kernels-vdso

load ../lib/fault
load ../lib/old-pipe

# vdso RELEASE: a reconstructed pipe with a sample in every 64 bytes of the vDSO. A module's path tells the release.
vdso() {
	local at start=0x70000000
	{
		pipe_start
		kernel_map 0xffffffffc0000000 0x2000 0 "/lib/modules/$1/kernel/disk.ko"
		record_header 1 2 48
		bytes 4 7 7
		bytes 8 $start 0x2000 0
		padded 8 '[vdso]'
		for ((at = 0; at < 0x2000; at += 64)); do pipe_sample 2 $((start + at)); done
	} >perf.data
}

named() { show "perf script -F ip,sym $* 2>errors | grep -cv unknown"; }

# bats test_tags=proves:dont-name-another-kernels-vdso
@test "the running vDSO names only a recording that can be of the running kernel" {
	vdso "$(uname -r)"
	named
	succeeded || skip "the vDSO of this machine has no names"
	vdso 4.4.4-elsewhere
	named
	expect same "$output" 0
}

# bats test_tags=ours
@test "one warning names the option that overrides this" {
	vdso 4.4.4-elsewhere
	named
	expect same "$(grep -c 'vdso.*--trust-files' errors)" 1
	named --trust-files
	expect succeeded
}
