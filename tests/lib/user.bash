# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# Programs that are written in assembly, and reconstructed recordings of them.

# link_asm FILE OPTION...: build it from the assembly on standard input.
link_asm() { cc -nostdlib -Wa,--noexecstack -o "$1" "${@:2}" -x assembler -; }

# code SIZE: assembly for that many bytes. framed SIZE: the same, with an unwind entry.
code() { echo ".fill $1, 1, 0x90"; }
framed() { echo ".cfi_startproc; $(code "$1"); .cfi_endproc"; }

# sample_in 'FILE...' SAMPLE...: stage a recording. A sample is a place and its callers or branches, as in a scenario.
# The places are found in the files as they are now, so strip them afterwards.
sample_in() {
	local files
	read -r -a files <<<"$1"
	{
		echo 'event cycles 0 0'
		printf 'program %s\n' "${files[@]}"
		printf 'sample 1 cycles %s\n' "${@:2}"
	} >scenario
	stage --scenario scenario "$CASES/null-addresses.case"
}

# split_debug FILE [OPTION...]: move its symbols to FILE.debug, for which objcopy gets those options.
split_debug() {
	objcopy --only-keep-debug "${@:2}" "$1" "$1.debug"
	objcopy --strip-all --add-gnu-debuglink "$1.debug" "$1"
}

# names_are NAME...: a check of what "perf script -F ip,sym" has just shown.
names_are() { same "$(awk '$1 ~ /^[0-9a-f]+$/ { print $2 }' <<<"$output" | xargs)" "$*"; }

# function_of NAME ASSEMBLY: that code as a function with a size.
function_of() { echo ".type $1, @function; $1: $2; .size $1, . - $1"; }

# section_offset FILE NAME: where that section's bytes are. section_header FILE NAME: where its header is, in ELF64.
section_offset() { echo $((0x$(readelf -SW "$1" | sed 's/.*\]//' | awk -v name="$2" '$1 == name { print $4 }'))); }
section_header() {
	local number
	number=$(readelf -SW "$1" | tr -d '[]' | awk -v name="$2" '$2 == name { print $1 }')
	echo $(($(od -An -tu8 -j40 -N8 "$1") + 64 * number))
}

# overwrite FILE OFFSET BYTES: the bytes are given as for printf's %b.
overwrite() { printf %b "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

needs_libdw() { built_with 'dwarf|libdw' || skip "this perf was built without libdw"; }
