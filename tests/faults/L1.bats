#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: The first 64 KiB of a PIE or library have no source lines or inlined frames
# Harm: other
# Who: Anyone who asks for source lines in a small position-independent program or a library.
# Cause: libdwfl moves such a file to an address of its own, and perf looks for it at the file's address.
# Affects: It came with commit 88c51002d06f ("perf addr2line: Add a libdw implementation").
# Risk: Each command that shows source lines or inlined frames through libdw is reached. A mistake would show as a
# Risk: missing or wrong line or inlined function.
# Bases: >6.12
# Requires: x86-64 cc addr2line
# Patch: fix-missing-lines-of-a-pie-or-library

load ../lib/fault
load ../lib/user
load ../lib/lines

# bats test_tags=proves:fix-missing-lines-of-a-pie-or-library
@test "a PIE has lines and inlined frames" {
	inlined -fPIE -pie
	show_frames
	expect has_its_lines
}

@test "a library has them" {
	inlined -fPIC -shared
	show_frames
	expect has_its_lines
}

@test "they can be in a compressed debug file" {
	needs objcopy
	inlined -fPIE -pie
	split_debug work --compress-debug-sections
	show_frames
	expect has_its_lines
}
