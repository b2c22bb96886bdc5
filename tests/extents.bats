#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Where symbols end, in what belongs to no one fault.

load lib/fault

# bats test_tags=proves:find-the-function-around-a-nested-symbol
@test "the rest of a function is found behind one that is nested in it" {
	expect_names vmlinux nested-function
}

@test "addresses printed as (null) cost no symbol" {
	expect_names kallsyms null-addresses
}

# bats test_tags=proves:give-each-run-of-core-symbols-a-map
@test "the kernel's map does not reach from the image to a far symbol" {
	stage "$CASES/far-core-symbol.case"
	show "perf script -F ip,sym,dso $OPTIONS"
	expect matches_line 'e0000000 \[unknown\] \(\[unknown\]\)'
}

# bats test_tags=proves:trim-the-running-kernels-maps-at-the-next-map
@test "perf record ends a module's map at the next one" {
	needs recording
	printf '%s\n' 'ffffffff81000000 T _text' 'ffffffff81004000 T _etext' >kallsyms
	printf '%s\n' 'wide 65536 0 - Live 0xffffffffc0000000' 'next 4096 0 - Live 0xffffffffc0004000' >modules
	show 'perf kvm --guest --guestkallsyms=kallsyms --guestmodules=modules record -e cpu-clock:u -o perf.data true >/dev/null 2>&1'
	show "perf report -D | sed -nE 's/.*MMAP.* .0x(ffffffffc[0-9a-f]+).0x([0-9a-f]+).* .wide.\$/\\1 \\2/p'"
	expect same "$output" 'ffffffffc0000000 4000'
}
