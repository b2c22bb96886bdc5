#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: The annotation of a module's function holds other functions' code, or none
# Harm: names
# Who: Anyone who annotates a function of a module that has several sections of code.
# Cause: All sections of a .ko start at address 0, and objdump prints the range that perf asks for from each.
# Risk: perf annotate, perf top and the TUI of perf report are reached, for modules. A mistake would show as an
# Risk: annotation that is empty or of another function.
# Bases: all
# Patch: disassemble-only-the-functions-section-of-a-module

load ../lib/fault

# bats test_tags=proves:disassemble-only-the-functions-section-of-a-module
@test "objdump is asked for that section alone" {
	sections
	show 'perf annotate --stdio work'
	control "this perf cannot annotate even a function in .text" prints nop
	show "perf annotate --stdio leave 2>&1 | grep 'Disassembly of section'"
	expect matches $'^[^\n]*\\.exit\\.text:$'
}
