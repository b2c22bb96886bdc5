#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A function without a size gets no samples, or gets those of code beyond its section
# Harm: names
# Who: Anyone who profiles assembly functions that declare no size, in a vmlinux or a program.
# Cause: perf gives ends only to the symbols of vmlinux's main section. In any ELF file, it runs a symbol without a
# Cause: size up to the next one, in whichever section that lies.
# Risk: Every command that reads an ELF symbol table is reached, for programs and libraries as well as vmlinux: perf
# Risk: report, script, top and annotate above all. A mistake would show as [unknown] in an assembly function, or as a
# Risk: listing that ends early.
# Bases: all
# Patch: give-ends-to-the-symbols-of-vmlinuxs-other-sections
# Patch: end-a-sizeless-elf-symbol-with-its-section

load ../lib/fault

# No symbol of kallsyms has a size. So a perf that misnames a plain recording has this fault.
unset EXTENTS_MISNAMES

@test "a symbol of kallsyms reaches the next one" {
	expect_names kallsyms s390-core
}

# bats test_tags=proves:give-ends-to-the-symbols-of-vmlinuxs-other-sections
@test "founding report, ppc64 annotate: assembly functions have their ranges, in each section of vmlinux" {
	expect_names vmlinux report-ppc64-annotate
	expect_names kallsyms report-ppc64-annotate
}

# bats test_tags=proves:end-a-sizeless-elf-symbol-with-its-section
@test "a sizeless function names its own code, and nothing behind its section" {
	scenario sizeless
	show 'perf script -F ip,sym'
	expect matches 'last_function.*\[unknown\]$'
}

# bats test_tags=ours
@test "it ends exactly with its section" {
	has_option test --dso || skip "this perf test cannot list the symbols of a file"
	cc -nostdlib -static -o last -x assembler - <<-'END'
		.globl _start
		.type _start, @function
		_start: .fill 32, 1, 0
		.bss
		.fill 1 << 30, 1, 0
		.type far, @object
		far: .fill 8, 1, 0
		.size far, 8
	END
	run perf test -F -vvvv --dso "$PWD/last" Symbols
	read -r start end < <(sed -nE 's/^ *([0-9a-f]+)-([0-9a-f]+) g _start$/\1 \2/p' <<<"$output")
	same $((0x$end - 0x$start)) $((0x$(objdump -h last | awk '$2 == ".text" { print $3 }')))
}

# bats test_tags=ours
@test "the end of one section does not take the range of a function that starts the next" {
	cc -nostdlib -static -o alias -x assembler - <<-'END'
		.section .first_text, "ax"
		.globl _start, first_end
		_start: .fill 16, 1, 0
		first_end:
		.section .second_text, "ax"
		.type sizeless, @function
		sizeless: .fill 32, 1, 0
	END
	printf '%s\n' 'event cycles 0 0' 'program alias' 'sample 1 cycles sizeless+8' >scenario
	stage --scenario scenario "$CASES/null-addresses.case"
	show 'perf script -F ip,sym'
	expect matches ' (sizeless|first_end)$'
}
