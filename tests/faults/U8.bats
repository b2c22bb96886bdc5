#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A damaged ELF file crashes perf
# Harm: loss
# Who: Anyone whose samples fall in a damaged ELF file.
# Cause: perf follows the offsets and sizes in a file's tables without a check, and takes each section to have bytes.
# Risk: Each command that reads an ELF file is reached. A check that is too strict would show as [unknown] for a good
# Risk: file's samples, or as a missing build-id.
# Bases: all
# Requires: x86-64 cc objcopy readelf
# Patch: dont-read-outside-a-damaged-files-tables
# Patch: dont-read-outside-a-damaged-note-or-debug-link

load ../lib/fault
load ../lib/user

intact() {
	link_asm lib.so -shared -Wl,--build-id <<-END
		.type first, @function; first: $(code 16); .size first, 16
		label: $(code 16)
	END
	sample_in lib.so first
	objcopy --add-gnu-debuglink scenario lib.so whole
}

# survives OFFSET BYTES: with those bytes in lib.so, perf still prints the sample.
survives() {
	cp whole lib.so
	overwrite lib.so "$1" "$2"
	CPU=4 show 'perf script -F ip,sym'
	expect succeeded
	expect matches ' (first|\[unknown\])$'
}

# bats test_tags=proves:dont-read-outside-a-damaged-files-tables
@test "a damaged table of symbols or of strings does not crash perf" {
	intact
	local first
	first=$(readelf -sW whole | awk '$NF == "first" { print $1 + 0 }')
	# A symbol's name, the size of the table's entries, a section's name, and a table of names without bytes.
	survives $(($(section_offset whole .symtab) + 24 * first)) '\xff\xff\xff\x7f'
	survives $(($(section_header whole .symtab) + 56)) '\x00'
	survives "$(section_header whole .text)" '\xff\xff\xff\x7f'
	survives $(($(section_header whole .strtab) + 4)) '\x08'
}

# bats test_tags=proves:dont-read-outside-a-damaged-note-or-debug-link
@test "nor does a damaged build-id or debug link" {
	intact
	# Each without bytes, and then a note with a name of 2 GiB.
	survives $(($(section_header whole .note.gnu.build-id) + 4)) '\x08'
	survives $(($(section_header whole .gnu_debuglink) + 4)) '\x08'
	survives "$(section_offset whole .note.gnu.build-id)" '\xf0\xff\xff\x7f'
}
