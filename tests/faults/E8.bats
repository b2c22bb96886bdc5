#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf top's prompts and the TUI's pop-up windows ignore Ctrl-C
# Harm: other
# Who: Anyone who presses Ctrl-C at a prompt of perf top, or in a pop-up window.
# Cause: The prompts of perf top --stdio wait in a read that restarts after a signal. In the TUI Ctrl-C is a key,
# Cause: which a pop-up window takes for a letter or for any key.
# Risk: perf top, and the TUI of report, annotate and c2c. A mistake would end perf on another key, or leave the
# Risk: terminal without echo.
# Bases: all
# Requires: terminal stty
# Patch: let-a-signal-end-a-prompt
# Patch: let-ctrl-c-leave-every-browser
# Patch: quit-on-ctrl-c-in-a-pop-up-window

load ../lib/fault

# opened KEY TEXT: that key brings up that text.
opened() {
	echo "Press $1."
	press "$1"
	see "$2"
}

# bats test_tags=proves:let-a-signal-end-a-prompt
@test "Ctrl-C and SIGTERM end perf top --stdio at a prompt" {
	spinning
	for way in 'd C-c Enter display delay' 's TERM Enter details symbol' 'h C-c Enter selection'; do
		read -r key stop text <<<"$way"
		tui perf "${top[@]}" --stdio
		see PerfTop
		opened "$key" "$text"
		expect_stop "$stop"
	done
}

# bats test_tags=proves:quit-on-ctrl-c-in-a-pop-up-window
@test "they end perf report in a window for input, a help window and a menu" {
	needs tui
	EDIT='s/ branch=.*//' scenario huge
	for way in '/ C-c Symbol to show' '/ TERM Symbol to show' 'h C-c Press any key' 'm C-c Zoom into'; do
		read -r key stop text <<<"$way"
		tui perf report
		see Overhead
		opened "$key" "$text"
		expect_stop "$stop"
	done
}

# bats test_tags=proves:let-ctrl-c-leave-every-browser
@test "Ctrl-C leaves the browser of --total-cycles" {
	needs tui
	scenario huge
	show 'perf report --stdio --total-cycles'
	! crashed || untestable "A6 hides it"
	tui perf report --total-cycles
	see 'Sampled Cycles'
	expect_stop C-c
}

# bats test_tags=ours
@test "Ctrl-C ends perf top from the search in its annotation, where Escape only closes the window" {
	needs tui objdump
	working
	tui perf "${top[@]}"
	see leaf
	opened a Percent
	opened / String:
	press Escape
	within 5 not shows String:
	expect not ended
	opened / String:
	expect_stop C-c
}
