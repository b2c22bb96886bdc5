#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: When perf reads a module's .ko, code outside .text is [unknown] or gets the name of a freed init function
# Harm: names
# Who: Anyone who profiles a module whose .ko file perf finds, if code outside its .text runs.
# Cause: perf takes a loaded module for a copy of its file from .text on, but the kernel frees the init code and packs
# Cause: the other sections anew.
# Affects: The names of freed init code came with commit 94a830d7cc1b ("perf symbols: Slightly improve module file
# Affects: executable section mappings"), in Linux 6.9. Older versions show [unknown] there.
# Risk: Each command that reads a .ko is reached: perf report, script, top, annotate, probe and kallsyms. A mistake
# Risk: would show as a wrong name or address for a module's function, or as another function's code in an annotation.
# Bases: all
# Patch: dont-map-a-modules-init-text-with-its-text
# Patch: map-a-modules-sections-where-the-kernel-put-them

load ../lib/fault

# bats test_tags=proves:dont-map-a-modules-init-text-with-its-text
@test "freed init code names nothing" {
	stage --route ko "$CASES/ko-exit-text.case"
	show "perf script -F ip,sym $OPTIONS"
	expect prints disk_read
	expect not prints disk_init
}

# bats test_tags=proves:map-a-modules-sections-where-the-kernel-put-them
@test "code outside .text has its name" {
	expect_names ko ko-exit-text
}

# bats test_tags=ours, proves:place-the-rest-of-a-ko-by-kallsyms
@test ".text need not be first, and what follows .plt is placed by kallsyms alone" {
	expect_names ko ko-text-not-first
	run -1 replay --route ko-alone "$CASES/ko-text-not-first.case"
	has "$output" $'ko-alone\tscript\t6\t0\t3\t0\t0'
}

# bats test_tags=ours
@test "an s390 module that was recorded without root gets no wrong name" {
	replay --route kallsyms,ko,ko-alone,other-boot "$CASES/s390-module.case"
	sed 's/^map 3ff80000100/map 3ff80000000/' "$CASES/s390-module.case" >without-root.case
	replay --route kallsyms,ko without-root.case
	run replay --route ko-alone,other-boot,ko-other-boot without-root.case
	same "$(awk -F '\t' '!/^#/ { print $5 }' <<<"$output" | xargs)" '0 0 0'
}

# bats test_tags=ours
@test "annotate takes --kallsyms, and shows only the function's own section" {
	sections
	LEAKS=1 show 'perf annotate --stdio --kallsyms kallsyms leave'
	expect succeeded
	expect same "$(awk '$1 == "100.00" { print $3, $4 }' <<<"$output")" '14: int3'
	expect not matches 'nop|hlt'
}

# bats test_tags=ours, proves:add-kallsyms
@test "annotate has the option --kallsyms" {
	sections
	show 'perf annotate --stdio --kallsyms kallsyms work'
	expect prints nop
}

# bats test_tags=ours
@test "code outside .text takes no source line from .text" {
	sections
	printf '[addr2line]\nstyle = addr2line\n' >.perfconfig
	LEAKS=1 show 'perf script -F ip,sym,srcline --kallsyms kallsyms'
	expect succeeded
	expect prints $' work\n  mod.c:10'
	expect not prints $' leave\n  mod.c:10'
}

# bats test_tags=slow
@test "the captured kernels: .ko files with kallsyms name all code and no hole, in every view" {
	run -0 corpus --route ko --view all
	same "$(awk -F '\t' '!/^#/ && $8' <<<"$output")" ''
}

# bats test_tags=slow
@test "the captured kernels: .ko files alone name all code and no hole" {
	run -0 corpus --route ko-alone
	same "$(awk -F '\t' '!/^#/ && $8' <<<"$output")" ''
}
