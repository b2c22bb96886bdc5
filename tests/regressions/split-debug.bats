#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A debug file's section numbers say nothing of the binary's.
# Requires: x86-64 cc objcopy objdump

load ../lib/fault

text_section() { objdump -h "$1" | awk -v field="$2" '$2 == ".text" { print $field }'; }

@test "sizeless functions keep their names when the debug file numbers its sections unlike the binary" {
	local names=(first second third)
	echo 'int main(void) { return 0; }' >main.c
	for name in "${names[@]}"; do
		printf '.globl %s\n.type %s, @function\n%s: .fill 200, 1, 0x90\n' "$name" "$name" "$name"
	done >bare.s
	cc -g -no-pie -Wa,--noexecstack -o work main.c bare.s
	{ printf '%s\n' 'event cpu-clock 1 0' 'program work'; printf 'sample 1 cpu-clock %s+80\n' "${names[@]}"; } >scenario
	stage --scenario scenario "$SCENARIOS/kernel.case"

	objcopy --only-keep-debug --remove-section .note.ABI-tag work work.debug
	mv work whole
	objcopy --strip-all --add-gnu-debuglink work.debug whole work
	control ".text has kept its number" test "$(text_section work 1)" != "$(text_section work.debug 1)"
	control ".text has moved in the file" test "$(text_section work 6)" = "$(text_section whole 6)"
	show "perf script -F ip,sym $OPTIONS"
	expect same "$(awk '{ print $2 }' <<<"$output" | xargs)" "${names[*]}"
}
