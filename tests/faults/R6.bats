#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf hangs on a truncated .ko.gz, and finds no names in one that has several gzip members
# Harm: other
# Who: Anyone whose .ko.gz is damaged, or was compressed in pieces.
# Cause: gzip_decompress_to_file() asks zlib again when the input has run out, and stops at the end of the first
# Cause: member.
# Risk: Each command that reads a .ko.gz is reached. A mistake would show as [unknown] for that module's samples.
# Bases: all
# Requires: gzip
# Patch: dont-spin-on-a-gzip-file-that-is-cut-short
# Patch: unpack-every-member-of-a-gzip-file

load ../lib/fault

# packed_module COMMAND: perf reads a module that this makes from mod.ko.
packed_module() {
	needs x86-64 cc
	# perf-replay would drop the suffix, so it goes in afterwards, in place of a name as long.
	stage_lines "$(sed 's|/mod.ko|/packed.ko|' "$SCENARIOS/sections.case")"
	sed -i 's|packed\.ko|mod.ko.gz|' perf.data
	cc -c -o mod.ko "$SCENARIOS/sections.s"
	show "$1"
	CPU=3 show 'perf script -F ip,sym 2>/dev/null'
}

# bats test_tags=proves:dont-spin-on-a-gzip-file-that-is-cut-short
@test "a gzip file that is cut short is given up" {
	packed_module 'gzip <mod.ko >mod.ko.gz'
	control "this perf reads no module in gzip" prints work
	new_folder
	packed_module 'gzip <mod.ko | head -c 100 >mod.ko.gz'
	expect not spun
	expect succeeded
}

# bats test_tags=proves:unpack-every-member-of-a-gzip-file
@test "every member of a gzip file is unpacked" {
	packed_module 'gzip <mod.ko >mod.ko.gz'
	control "this perf reads no module in gzip" prints work
	new_folder
	packed_module 'split -b 100 --filter=gzip mod.ko >mod.ko.gz'
	expect prints work
}
