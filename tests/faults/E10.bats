#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf top ignores keys while objdump runs, and in the TUI even Ctrl-C
# Harm: other
# Who: Anyone who annotates a large function in perf top.
# Cause: The thread that reads keys waits for objdump's output, and the TUI has turned Ctrl-C into a key.
# Risk: perf top, perf annotate and the TUI of perf report are reached. A mistake would show as a lost key, an
# Risk: annotation that is cut short, or an objdump that stays behind.
# Bases: all
# Requires: objdump
# Patch: let-the-user-quit-during-a-long-disassembly

load ../lib/fault

# bats test_tags=proves:let-the-user-quit-during-a-long-disassembly
@test "q and Ctrl-C end perf top's TUI while objdump runs, and objdump with it" {
	needs tui
	working
	slow_objdump
	for key in q C-c; do
		rm -f started
		tui perf "${top[@]}"
		see leaf
		press a
		within 10 test -s started
		press "$key"
		expect ends 4
		[[ $(ps -o state= -p "$(<started)") == ?(Z) ]]
	done
}
