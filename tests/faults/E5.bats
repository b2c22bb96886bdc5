#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf top sleeps for each sample that it cannot annotate, and does not quit
# Harm: allocation
# Who: Anyone who runs perf top, if perf lacks the memory for a sampled symbol's annotation.
# Cause: For each sample that it cannot annotate, perf top prints a warning and sleeps for a second in the thread that
# Cause: processes samples. Its threads can also miss the request to quit.
# Risk: Only perf top is reached: its warnings, its handling of Ctrl-C, and the way in which its threads end. A mistake
# Risk: would show as a warning that never appears, or as a hang or crash when it quits.
# Bases: all
# Requires: terminal
# Patch: dont-sleep-on-a-sample
# Patch: pass-ctrl-c-on-to-the-display-thread
# Patch: dont-miss-the-signal-to-quit

load ../lib/fault

# A perf that sleeps a second for each sample cannot get this far before a wait is given up.
has_200_samples() { [[ $(screen) =~ Samples:\ ([2-9][0-9]{2}|[0-9]{4}|[0-9]+K) ]]; }

# bats test_tags=proves:dont-sleep-on-a-sample
@test "founding report, s390 top: without memory for annotation, perf top stays live and quits" {
	needs injection tui
	spinning
	top_annotation_sites
	for site in "${SITES[@]}"; do
		tui_failing "$site" "${top[@]}" --tui --sort=sym
		within 20 injected
		echo 'After the process has run for 500 more samples:'
		work_for 13
		within 3 past_warnings has_200_samples 2>/dev/null || :
		on_screen '^Samples|memory' | sed 's/ of event.*//'
		expect within 1 past_warnings has_200_samples
		past_warnings not shows 'Press any key' || :
		expect_quit q
	done
}

# bats test_tags=proves:pass-ctrl-c-on-to-the-display-thread
@test "Ctrl-C ends --stdio without waiting for the next refresh" {
	spinning
	tui perf "${top[@]}" --stdio -d 600
	see PerfTop
	expect_quit C-c 3
}

samples() { screen | sed -nE 's/^Samples: ([0-9]+K?) .*/\1/p'; }
samples_differ() { [[ -n $(samples) && $(samples) != "$1" ]]; }

# bats test_tags=ours
@test "it warns once, and goes on counting" {
	needs injection tui
	spinning
	top_annotation_sites
	tui env LD_PRELOAD="$INJECTOR" FAIL_ALLOC_SITE="${SITES[0]}" perf "${top[@]}" --sort=sym
	see "Couldn't annotate spin"
	within 10 samples_differ "$(samples)"
	expect_quit q
}

# bats test_tags=ours, proves:dont-miss-the-signal-to-quit
@test "q is not missed while the processing thread is held up before it takes the mutex" {
	needs injection
	spinning
	cc -shared -fPIC -o slow-thread.so "$SCENARIOS/slow-thread.c"
	perf_with "$PWD/slow-thread.so"
	tui perf "${top[@]}" --stdio
	within 10 test -e held-up
	expect_quit q 8
}
