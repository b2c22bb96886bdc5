#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Samples in a file with more than 65,279 sections have no names
# Harm: other
# Who: Anyone who profiles a very large program that keeps a section for each function.
# Cause: perf takes SHN_XINDEX for the number of a section, although it says that the number stands elsewhere.
# Risk: Each command that reads an ELF file is reached. A mistake would show as [unknown] for a whole file.
# Bases: all
# Requires: x86-64 cc objcopy readelf ld.lld
# Patch: fix-missing-names-in-a-file-with-very-many-sections

load ../lib/fault
load ../lib/user

# bats test_tags=proves:fix-missing-names-in-a-file-with-very-many-sections
@test "the functions in the first and the last of 66,000 sections are named" {
	{
		echo ".section s0, \"ax\"; $(function_of first "$(code 16)")"
		seq -f '.section s%g, "ax"; nop' 65998
		echo ".section s65999, \"ax\"; $(function_of last "$(code 16)")"
	} | link_asm lib.so -shared -fuse-ld=lld
	control "the linker has merged the sections" test "$(readelf -sW lib.so | awk '$NF == "last" { print $7 }')" -gt 65535
	sample_in lib.so first last
	show 'perf script -F ip,sym'
	expect names_are first last
}
