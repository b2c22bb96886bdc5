#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Samples in another kernel's vDSO get the names of the running kernel's
# Harm: names
# Who: Anyone who reads a recording without build-ids under another kernel.
# Cause: Without a build-id for the vDSO, perf reads its own, whatever kernel the recording is from.
# Risk: The patch reaches every command that names samples in the vDSO. A mistake would leave those of the running
# Risk: kernel [unknown], with a warning.
# Bases: all
# Patch: take-the-release-from-the-paths-of-modules
# Patch: dont-name-another-kernels-vdso
# Patch: dont-name-a-32-bit-vdso-from-the-64-bit-one

load ../lib/fault
load ../lib/old-pipe

# vdso RELEASE [PROGRAM]: a reconstructed pipe with a sample in every 64 bytes of the vDSO. A module's path tells the release.
vdso() {
	local at start=0x70000000
	{
		pipe_start
		kernel_map 0xffffffffc0000000 0x2000 0 "/lib/modules/$1/kernel/disk.ko"
		if [ $# = 2 ]; then
			record_header 1 2 1064
			bytes 4 7 7
			bytes 8 0x8048000 0x1000 0
			padded 1024 "$PWD/$2"
		fi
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

# bats test_tags=ours, proves:dont-name-a-32-bit-vdso-from-the-64-bit-one
@test "the 64-bit vDSO names no 32-bit process, and one warning says what would" {
	needs x86-64 cc
	! cc -m32 -o /dev/null -x c - <<<'int main(void) {}' 2>/dev/null || skip "perf is built with perf-read-vdso32 here"
	for class in 64 32 x32; do cc -m$class -nostdlib -static -o program$class -x assembler - <<<'.globl _start; _start: nop'; done
	vdso "$(uname -r)" program64
	named
	succeeded || skip "the vDSO of this machine has no names"
	for class in 32 x32; do
		vdso "$(uname -r)" program$class
		named
		expect same "$output" 0
		expect same "$(grep -c "perf-read-vdso$class" errors)" 1
		show 'perf script -F ip,dso 2>/dev/null | grep -cF "[vdso"'
		expect same "$output" 128
	done
}
