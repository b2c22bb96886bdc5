#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: /proc/kallsyms is read several times
# Harm: other
# Who: Anyone who profiles the running kernel. It only costs time.
# Cause: perf opens /proc/kallsyms anew for the kernel's range, for its trampolines and for its symbols, and each time
# Cause: the kernel unpacks and prints every name.
# Risk: perf record and perf kallsyms now keep a copy of the file in memory, and so need that much more of it. A
# Risk: mistake would show as a wrong kernel map in a recording, or as a BPF trampoline without a name.
# Bases: all
# Patch: read-proc-kallsyms-once

load ../lib/fault
load ../lib/kallsyms

# expect_one_open PERF-ARGUMENTS
expect_one_open() {
	needs strace kernel-symbols
	# One reading takes a copy, which a perf must not make where a write past the limit would kill it.
	[ "$(ulimit -Hf)" = unlimited ] || skip "the size of files is limited here (ulimit -f), so perf can keep no copy"
	ulimit -Sf unlimited
	show "ASAN_OPTIONS=detect_leaks=0 strace -o calls -e trace=openat perf $1 &>/dev/null && grep -c '\"/proc/kallsyms\"' calls"
	control "perf $1 fails, or does not read /proc/kallsyms here" succeeded
	expect same "$output" 1
}

# bats test_tags=ours, proves:end-kallsyms-symbols-by-the-table
@test "a report reads the file once, so it may be a pipe" {
	checked_clean
	show 'perf script -F ip,sym,dso --kallsyms <(cat kallsyms)'
	expect has_the_names
}

# bats test_tags=proves:read-proc-kallsyms-once
@test "perf kallsyms opens /proc/kallsyms once" {
	expect_one_open 'kallsyms schedule'
}

# bats test_tags=ours
@test "so does perf record" {
	needs recording
	expect_one_open 'record -q -N -o perf.data -e cpu-clock:u true'
}
