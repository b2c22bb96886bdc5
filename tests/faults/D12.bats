#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf record --overwrite crashes with --aio, and loses samples with --threads or --switch-output
# Harm: loss
# Who: Anyone who combines perf record --overwrite with --aio, --threads or --switch-output.
# Cause: The wait for asynchronous writes looks only at the rings that are not overwritten. The first thread that has
# Cause: read its rings marks those of all threads as read, and an exit just after a switch leaves them unread.
# Risk: perf record with --overwrite or --aio. A mistake would write a ring's samples twice, or not at all.
# Bases: all
# Patch: fix-segfault-with-aio-and-overwrite
# Patch: fix-lost-samples-with-threads-and-overwrite

load ../lib/fault
load ../lib/damage
load ../lib/noise

# bats test_tags=proves:fix-segfault-with-aio-and-overwrite
@test "--aio writes every sample" {
	needs aio noise
	record_noise '--overwrite --aio' 100
	expect_pages 100
}

# bats test_tags=proves:fix-lost-samples-with-threads-and-overwrite
@test "each thread writes the samples of its processor" {
	needs threads noise
	[ "$(nproc)" -gt 1 ] || moot "there is only one processor"
	# Stock perf can win the race.
	for _ in 1 2 3 4; do
		record_noise '--overwrite --threads' 100
		expect_pages 100
	done
}

# bats test_tags=proves:fix-lost-samples-with-threads-and-overwrite
@test "a workload may end while the output is switched" {
	needs noise
	! is_static || moot "this perf is linked statically, so its switch cannot be held up"
	cc -shared -fPIC -o slow-rename.so "$SCENARIOS/slow-rename.c"
	rm perf.data*
	# shellcheck disable=SC2016 # for the recorded shell
	work='until ls perf.data.2* >/dev/null 2>&1; do kill -USR2 $PPID; sleep 0.1; done; exec ./noise 100'
	show "$PRELOAD./slow-rename.so $FAULTS_OF -B --overwrite --switch-output -o perf.data sh -c '$work'"
	expect_pages 100
}
