#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf record --switch-output overwrites its previous file if it switches twice in quick succession
# Harm: loss
# Who: Anyone whose perf record --switch-output switches twice in a hundredth of a second.
# Cause: A file is named after the time in hundredths of a second, and is renamed over one that has the same name.
# Risk: perf record with --switch-output or --timestamp-filename. A mistake would delay a switch.
# Bases: all
# Patch: fix-switched-files-replacing-each-other

load ../lib/fault
load ../lib/noise

# bats test_tags=proves:fix-switched-files-replacing-each-other
@test "files that follow each other at once are all kept" {
	needs noise
	# A perf that takes no library is judged by the real clock, and so by luck.
	cc -shared -fPIC -o slow-clock.so "$SCENARIOS/slow-clock.c"
	FAULTS_OF="$PRELOAD./slow-clock.so $FAULTS_OF"
	count=5
	! is_static || count=100
	record_noise --switch-output $count $count
	control "perf record fails" succeeded
	files=(perf.data.*)
	expect same ${#files[@]} $count
	expect_pages $count
}
