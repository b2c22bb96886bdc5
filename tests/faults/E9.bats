#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf top --stdio spins and floods its output when stdin is at end of file
# Harm: other
# Who: Anyone who runs perf top --stdio from a script, with no terminal for its input.
# Cause: The end of the input is taken for a key that is not mapped, which prints the help and redraws at once.
# Risk: perf top --stdio. A mistake would make it ignore a key, or answer one late.
# Bases: all
# Patch: fix-busy-loop-at-the-end-of-stdin

load ../lib/fault

# top_from INPUT: run it at one screen a second, until it has shown three. The output is how many seconds that took.
top_from() {
	rm -f screens
	show "$1 perf ${top[*]} --stdio >screens 2>&1 & start=\$SECONDS
		while kill -0 \$! && [ \"\$(grep -c -m 3 PerfTop screens)\" != 3 ]; do sleep 0.1; done 2>/dev/null
		echo \$((SECONDS - start)); kill \$!; wait \$!"
}

# bats test_tags=proves:fix-busy-loop-at-the-end-of-stdin
@test "it keeps to its delay with /dev/null or a closed pipe, and still quits" {
	spinning
	for input in '</dev/null' 'true |'; do
		top_from "$input"
		control "perf top shows nothing here" grep -q PerfTop screens
		expect same "$(grep -c -m 3 'Mapped keys' screens)" 0
		expect [ "${output%%$'\n'*}" -ge 2 ]
		expect succeeded
	done
}
