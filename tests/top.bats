#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# perf top, in what belongs to no one fault.

load lib/fault

# bats test_tags=proof, proves:warn-about-vmlinux-only-if-the-kernel-has-no-symbols
@test "a vmlinux of no use is told, although kallsyms stands in for it" {
	needs kernel-samples
	watch_process cat /dev/zero
	: >empty
	tui perf top --stdio -d 1 -e cpu-clock:k -p "$WORK_PID" --vmlinux empty
	within 4 shows 'will not be resolved' || :
	output=$(on_screen "can't be used|will not be resolved")
	echo "$output"
	expect test -n "$output"
}
