#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Function names are garbage if the file's .strtab is compressed
# Harm: other
# Who: Anyone who profiles a file whose table of strings was compressed, as eu-elfcompress can do.
# Cause: perf does not look at SHF_COMPRESSED, and reads the packed bytes as a table.
# Risk: Each command that reads an ELF file's symbols is reached. A mistake would show as [unknown] for a whole file.
# Bases: all
# Requires: x86-64 cc readelf eu-elfcompress
# Patch: fix-garbage-names-from-a-compressed-strtab

load ../lib/fault
load ../lib/user

# bats test_tags=proves:fix-garbage-names-from-a-compressed-strtab
@test "a file has its names whichever of its tables is compressed" {
	{ for i in {1..40}; do function_of "function_$i" "$(code 16)"; done; echo "label: $(code 16)"; } | link_asm lib.so -shared
	sample_in lib.so function_1 function_40 label
	mv lib.so whole
	for table in .strtab .symtab .shstrtab '.*tab'; do
		eu-elfcompress -q --force -t zlib -n "$table" -o lib.so whole
		control "$table is not compressed" has "$(readelf -tW lib.so 2>&1)" COMPRESSED
		show 'perf script -F ip,sym'
		expect names_are function_1 function_40 label
	done
}
