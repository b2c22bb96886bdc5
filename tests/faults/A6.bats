#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: --total-cycles and diff -c cycles crash on a healthy recording
# Bases: 6.1 5.10
# Patch: dont-put-references-that-a-branch-never-took

load ../lib/fault

# bats test_tags=proves:dont-put-references-that-a-branch-never-took
@test "--total-cycles and diff -c cycles get through a recording with branch stacks" {
	scenario huge
	for command in 'perf report --stdio --total-cycles' 'perf diff -c cycles perf.data perf.data'; do
		show "$command"
		expect not crashed
		control "it fails for another reason: $command" succeeded
	done
}
