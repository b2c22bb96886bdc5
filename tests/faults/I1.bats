#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Samples in a binary without a build-id get names from the debug file of an earlier build
# Harm: names
# Who: Anyone who rebuilds a program without a build-id, and keeps its old debug file.
# Cause: perf follows .gnu_debuglink by its name, and does not compare its CRC.
# Risk: The patch reaches every command that loads symbols, for binaries that have a debug link and no build-id.
# Risk: A mistake would show as such a binary whose debug file is no longer used.
# Bases: all
# Requires: cc objcopy recording
# Patch: check-the-crc-of-a-debug-link

load ../lib/fault
load ../lib/replaced

# bats test_tags=proves:check-the-crc-of-a-debug-link
@test "a debug file gives names only if it has the CRC of the link" {
	two_builds none
	show 'objcopy --only-keep-debug new/work stale; objcopy --only-keep-debug bin/work bin/work.debug'
	show 'objcopy --strip-all --add-gnu-debuglink=bin/work.debug bin/work'
	record bin/work
	report_work
	control "this perf does not follow a debug link" prints recorded_fn
	for place in bin bin/.debug .; do
		show "rm -f bin/work.debug bin/.debug/work.debug; mkdir -p $place; cp stale $place/work.debug"
		report_work
		expect not prints rebuilt_fn
	done
}
