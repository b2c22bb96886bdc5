#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf top warns that kernel samples will not be resolved when they will be, and is silent when they will not
# Harm: other
# Who: Anyone who runs perf top.
# Cause: The test for whether the kernel has symbols is the wrong way round.
# Risk: Only that warning of perf top is reached. A mistake would show as a false or a missing warning.
# Bases: <=6.1
# Patch: warn-about-vmlinux-only-if-the-kernel-has-no-symbols

load ../lib/fault

# bats test_tags=proves:warn-about-vmlinux-only-if-the-kernel-has-no-symbols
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
