#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A kernel symbol is stretched over the gap after it, and gets samples that are not its own
# Harm: names
# Who: Anyone who profiles a kernel without its vmlinux, above all on s390, where gaps lie between the kernel's parts.
# Cause: A line of kallsyms has no size, so perf runs each symbol up to the next one that it kept. It drops the lines
# Cause: of read-only data first, and does not stop at the gaps between the kernel's parts.
# Risk: Every command that names kernel addresses from kallsyms takes the new path, among them perf report, script,
# Risk: top, annotate, probe and kallsyms. A mistake would show as [unknown] or a neighbour's name for kernel or module
# Risk: code.
# Bases: all
# Patch: end-kallsyms-symbols-by-the-table

load ../lib/fault

# bats test_tags=proves:end-kallsyms-symbols-by-the-table
@test "no symbol of the core kernel swallows a gap" {
	expect_names kallsyms function-before-rodata percpu-at-zero far-core-symbol s390-last-symbol gap-before-init-text
}

# bats test_tags=proves:end-kallsyms-symbols-by-the-table
@test "a freed init symbol does not cut or name live code" {
	expect_names kallsyms freed-init-symbol
}

@test "founding report, s390 top: the core's last symbol does not reach the first module" {
	expect_names kallsyms report-s390-top
}

# bats test_tags=ours
@test "founding report, s390 top: that symbol costs nothing to annotate" {
	needs tui
	printf '%s\n' 'event cpu-clock 1 0' 'sample 10 cpu-clock __irf_end' >scenario
	stage --scenario scenario "$CASES/report-s390-top.case"
	tui perf report -n -s sym --kallsyms kallsyms
	agrees_with_stdio -n -s sym --kallsyms kallsyms
	expect_quit q
}
