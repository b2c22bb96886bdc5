#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A stripped file under --symfs gets the source lines of another build
# Harm: names
# Who: Anyone who asks for source lines with --symfs, if this machine has another build at the recorded path.
# Cause: Its lines are read from the recorded path on this machine, and the build-id of that file is not checked.
# Risk: Each command that shows source lines or inlined frames through libdw is reached. A mistake would show as a
# Risk: missing or wrong line or inlined function.
# Bases: >6.12
# Unmended: <=6.12
# Requires: x86-64 cc objcopy checked-build
# Patch: fix-source-lines-from-another-build

load ../lib/fault
load ../lib/user
load ../lib/lines

needs_checked_build() { needs_patch fix-source-lines-from-another-build; }

# bats test_tags=proves:fix-source-lines-from-another-build
@test "the file at the recorded path gives lines only if it is the same build" {
	local build='cc -O2 -g -nostdlib -no-pie -Dstatic= -rdynamic -Wl,--no-as-needed -o work work.c -lc'
	line_sources
	$build -Wl,--build-id=0x11111111
	sample_in work outer+20
	mkdir -p root/proc/self/cwd
	objcopy --strip-all work root/proc/self/cwd/work
	show 'perf script -F ip,sym,srcline --symfs root'
	control "this perf does not read the file at the recorded path" lines_are leaf.h:1
	$build -Wl,--build-id=0x22222222
	show 'perf script -F ip,sym,srcline --symfs root'
	expect prints outer
	expect not prints leaf.h
}
