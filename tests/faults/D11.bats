#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: What perf record writes to a pipe is unreadable with --overwrite or --aio, or ends at the first switch
# Harm: loss
# Who: Anyone who records into a pipe with --overwrite, --aio or --switch-output.
# Cause: With --overwrite the events are described after their samples. --aio, --switch-output and a pipe that is named
# Cause: as the output file all rely on a position in a file, which a pipe does not have.
# Risk: perf record to a pipe, and each command that writes a recording. A mistake would refuse a usable output file.
# Bases: all
# Patch: fix-unreadable-pipe-with-overwrite
# Patch: fix-aio-to-a-pipe
# Patch: fix-switch-output-ending-a-pipe
# Patch: refuse-an-output-file-that-cannot-seek

load ../lib/fault
load ../lib/noise

# bats test_tags=proves:fix-unreadable-pipe-with-overwrite
@test "a pipe of --overwrite or --tail-synthesize has every sample" {
	needs noise
	for option in --overwrite --tail-synthesize; do
		pipe_noise $option 100
		expect_pages 100
	done
}

# bats test_tags=proves:fix-aio-to-a-pipe
@test "so has one of --aio" {
	needs aio noise
	CPU=2 show "set -o pipefail; $FAULTS_OF --aio -o - ./noise 100 2>/dev/null | cat >perf.data"
	expect_pages 100
}

# bats test_tags=proves:fix-switch-output-ending-a-pipe
@test "so has one that outgrows --switch-output" {
	needs noise
	pipe_noise "--switch-output=1K $STACKS" 150
	expect_pages 150
}

# bats test_tags=proves:refuse-an-output-file-that-cannot-seek
@test "a named pipe gets a whole recording, or perf fails" {
	needs noise
	rm perf.data
	show "$FAULTS_OF -o >(cat >perf.data) ./noise 10; status=\$?; wait \$!; exit \$status"
	if succeeded; then expect_pages 10; else expect failed; fi
	show "$FAULTS_OF -o /dev/null ./noise 10"
	expect succeeded
}

# bats test_tags=ours
@test "what perf inject writes from a pipe to a named pipe is whole, wherever stock's is" {
	local inject="inject -i - -o >(cat >perf.data) <piped.data; status=\$?; wait \$!; exit \$status"
	needs noise
	pipe_noise '' 10
	mv perf.data piped.data
	show "$STOCK $inject"
	if "$STOCK" script -i perf.data >/dev/null 2>&1; then
		show "perf $inject"
		expect succeeded
		expect_pages 10
	else
		show "perf $inject"
		expect failed
	fi
}
