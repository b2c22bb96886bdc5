#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Samples in the kernel's init code are [unknown], or the kernel's recorded map runs up to the first module
# Harm: other
# Who: Anyone whose samples fall in the kernel's init text.
# Cause: The recorded kernel map ends at _etext or _edata, before the init text, or without those at the first module.
# Cause: Only an address within that map makes perf load the symbols that would correct it.
# Risk: perf record, top and kvm compute the kernel map's end anew, and perf report and script search again after they
# Risk: load the kernel. A mistake would show as a wrong length of that map in perf report -D, or as [unknown] for
# Risk: kernel samples.
# Bases: all
# Patch: look-an-address-up-again-after-loading
# Patch: record-the-kernel-map-up-to-the-images-end

load ../lib/fault

# bats test_tags=proves:look-an-address-up-again-after-loading
@test "init text beyond the recorded map resolves" {
	expect_names kallsyms init-text-beyond-map
}

# bats test_tags=proves:record-the-kernel-map-up-to-the-images-end
@test "without _etext, the recorded kernel map ends with the image and not at the first module" {
	needs recording
	printf '%s\n' 'c000000000000000 T _text' 'c000000000010000 T work' >kallsyms
	echo 'first 65536 0 - Live 0xc008000000000000' >modules
	show 'perf kvm --guest --guestkallsyms=kallsyms --guestmodules=modules record -e cpu-clock:u -o perf.data true >/dev/null 2>&1'
	succeeded || untestable "this perf kvm cannot record"
	show "perf report -D | grep -o '.0xc000000000000000(.*) @'"
	control "perf kvm recorded no map of the guest's kernel" succeeded
	# It holds the last symbol, and at most a page of 64 KiB behind it.
	expect matches '\(0x(1[0-9a-f]{4}|20000)\)'
	expect not prints '(0x10000)'
}

# bats test_tags=ours
@test "that map ends with the last symbol's page" {
	needs recording
	printf '%s\n' 'c000000000000000 T _text' 'c000000000010000 T work' >kallsyms
	echo 'first 65536 0 - Live 0xc008000000000000' >modules
	perf kvm --guest --guestkallsyms=kallsyms --guestmodules=modules record -e cpu-clock:u -o perf.data true
	has "$(perf report -D)" '[0xc000000000000000(0x11000) @'
}
