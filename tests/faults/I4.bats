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

# vdso RELEASE [PROGRAM...]: a reconstructed pipe with a sample in every 64 bytes of the vDSO, which lies at $VDSO_AT.
# A module's path tells the release. The programs are mapped at rising addresses. Five times $VDSO_ID is its build-id.
vdso() {
	local at=0x8048000 program start=${VDSO_AT:-0x70000000}
	{
		pipe_start
		if [ "${VDSO_ID:-}" ]; then
			record_header 67 2 104
			bytes 4 -1 "$VDSO_ID"{,,,,} 0
			padded 68 '[vdso]'
		fi
		kernel_map 0xffffffffc0000000 0x2000 0 "/lib/modules/$1/kernel/disk.ko"
		for program in "${@:2}"; do
			record_header 1 2 1064
			bytes 4 7 7
			bytes 8 $((at += 0x1000)) 0x1000 0
			padded 1024 "$PWD/$program"
		done
		record_header 1 2 48
		bytes 4 7 7
		bytes 8 "$start" 0x2000 0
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

# A program of each class. The 64-bit one has names in its vDSO, and $output says how many.
three_classes() {
	needs x86-64 cc
	! PATH=$PATH:${PERF%/*} command -v perf-read-vdso32 >/dev/null || skip "this perf has perf-read-vdso32"
	for class in 64 32 x32; do cc -m$class -nostdlib -static -o program$class -x assembler - <<<'.globl _start; _start: nop'; done
	vdso "$(uname -r)" program64
	named
	succeeded || skip "the vDSO of this machine has no names"
}

# bats test_tags=ours, proves:dont-name-a-32-bit-vdso-from-the-64-bit-one
@test "the 64-bit vDSO names no 32-bit process, and one warning says what would" {
	three_classes
	for class in 32 x32; do
		vdso "$(uname -r)" program$class
		named
		expect same "$output" 0
		expect same "$(grep -c "perf-read-vdso$class" errors)" 1
		show 'perf script -F ip,dso 2>/dev/null | grep -cF "[vdso"'
		expect same "$output" 128
	done
}

# bats test_tags=ours
@test "after an exec, the maps of the program before do not choose the vDSO" {
	three_classes
	VDSO_AT=0x7f0000000000 vdso "$(uname -r)" program32 program64
	named
	expect succeeded
	expect not grep -q vdso errors
	vdso "$(uname -r)" program64 program32
	named
	expect same "$output" 0
}

# bats test_tags=ours
@test "nor does the cached 64-bit vDSO name a 32-bit process" {
	local id=1111111111111111111111111111111111111111
	three_classes
	mkdir -p ".debug/.build-id/11/${id:2}"
	cc -shared -nostdlib -Wl,--build-id=0x$id -o ".debug/.build-id/11/${id:2}/vdso" -x assembler - <<<'.type wide, @function; wide: .skip 0x2000; .size wide, 0x2000'
	for class in 64 32; do
		VDSO_ID=0x11111111 vdso "$(uname -r)" program$class
		show 'perf script -F ip,sym 2>/dev/null | grep -c wide'
		if [ $class = 64 ]; then control "this perf does not read the cache" succeeded; else expect same "$output" 0; fi
	done
}
