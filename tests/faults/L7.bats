#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A file loses all its source lines after 124 samples in code that has none
# Harm: other
# Who: Anyone who asks for source lines in a program of which only a part has debug information.
# Cause: perf takes that many failures in a row to mean that the file has no debug information.
# Risk: Each command that shows source lines or inlined frames through libdw is reached. A mistake would show as a
# Risk: missing or wrong line or inlined function.
# Bases: >6.12
# Requires: x86-64 cc no-limit
# Patch: fix-lines-lost-after-code-without-any

load ../lib/fault
load ../lib/user
load ../lib/lines

needs_no_limit() { needs_patch fix-lines-lost-after-code-without-any; }

# bats test_tags=proves:fix-lines-lost-after-code-without-any
@test "an object without DWARF does not cost the others their lines" {
	local samples
	line_sources
	link_asm bare.o -c <<<".type bare, @function; bare: $(code 256); .size bare, 256"
	cc -O2 -g -nostdlib -no-pie -o work bare.o work.c
	mapfile -t samples < <(printf 'bare+%x\n' {0..199})
	sample_in work "${samples[@]}" outer+20
	show 'perf script -F ip,sym,srcline | tail -n 4'
	expect lines_are leaf.h:1
}
