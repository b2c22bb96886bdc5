#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf script ends in a segmentation fault when a recording is piped into it without -i
# Harm: loss
# Who: Anyone who pipes a recording into perf script without -i.
# Cause: Without -i the pipe has no path, and the test for a bar of progress compares that path with "-".
# Affects: It came with 4553c431e7dd ("perf report: Display pregress bar on redirected pipe data").
# Risk: Every command that reads a pipe. A mistake would show or hide the bar of progress.
# Bases: >6.1
# Patch: fix-segfault-on-a-pipe-without-a-name

load ../lib/fault
load ../lib/old-pipe

# bats test_tags=proves:fix-segfault-on-a-pipe-without-a-name
@test "a pipe is read without -i" {
	# It is reconstructed.
	{ pipe_start && pipe_sample 2 0x1111; } >piped
	show 'cat piped | perf script -i - -F ip'
	control "this perf cannot read the pipe with -i -" prints 1111
	show 'cat piped | perf script -F ip'
	expect succeeded
	expect prints 1111
	show 'cat piped | perf evlist'
	expect succeeded
}
