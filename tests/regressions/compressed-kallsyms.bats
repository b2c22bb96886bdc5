#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A compressed kallsyms is read without writing a file.
# Requires: gzip xz

load ../lib/fault
load ../lib/kallsyms

@test "it is read under a limit on the size of files" {
	clean
	for packer in gzip xz; do
		$packer <kallsyms >packed
		show '(ulimit -f 0; perf script -F ip,sym,dso --kallsyms packed) || echo "status $?"'
		expect has_the_names
		expect not prints status
	done
}

# Permissions would not stop root, so the calls are watched.
@test "it needs no writable temporary folder" {
	needs strace
	clean
	for packer in gzip xz; do
		$packer <kallsyms >packed
		show "TMPDIR=$PWD/missing LSAN_OPTIONS=detect_leaks=0 strace -f -o calls -e trace=%file perf script -F ip,sym,dso --kallsyms packed"
		control "strace saw no call" grep -q packed calls
		expect has_the_names
		expect not grep -E 'O_CREAT|O_TMPFILE| creat\(' calls
	done
}

# bats test_tags=proves:record-a-guest-by-a-compressed-kallsyms
@test "a guest is recorded by a compressed kallsyms" {
	needs recording gzip
	printf '%s\n' 'ffffffff81000000 T _text' 'ffffffff81004000 T _etext' | gzip >kallsyms.gz
	: >modules
	show 'perf kvm --guest --guestkallsyms=kallsyms.gz --guestmodules=modules record -e cpu-clock:u -o perf.data true >/dev/null 2>&1'
	show "perf report -D | grep -o '.0x[0-9a-f]*(.*) @.*guest.*'"
	expect prints '[0xffffffff81000000(0x4000) @'
}
