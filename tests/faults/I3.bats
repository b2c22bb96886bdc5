#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A recording without the kernel's build-id, such as a killed one, gets the names of a later kernel
# Harm: names
# Who: Anyone who reads a killed recording, or one without build-ids, after booting another kernel.
# Cause: Only the release is compared, and a killed recording has lost even that. The length and the address of the
# Cause: recorded kernel are not looked at.
# Risk: Kernel names in every command that reads a recording without the kernel's build-id. A mistake would leave the
# Risk: running kernel's own samples [unknown], with a warning.
# Bases: all
# Requires: kernel-symbols sed
# Patch: compare-the-length-of-the-running-kernel
# Patch: tie-an-unfinished-recording-to-the-running-kernel

load ../lib/fault
load ../lib/foreign
load ../lib/old-pipe

# kernel START MOVED LONGER: a reconstructed recording that begins with the output of START. Its kernel is the running one,
# moved and made longer by those numbers of bytes.
kernel() {
	local text=$(($(running _text) + $2))
	{
		$1
		kernel_map $text $(($(running_length) + $3)) $text '[kernel.kallsyms]_text'
		pipe_sample 1 $((text + 0x400000))
	} >perf.data
}

# An unfinished file makes perf fail, after it has shown what there is.
names() { show "perf script -F ip,sym $* 2>/dev/null | sed -E '/.unknown./!s/[^ ]+\$/A_NAME_OF_THIS_HOST/'"; }

# bats test_tags=proves:compare-the-length-of-the-running-kernel
@test "a kernel of another length gets none of this host's names" {
	kernel pipe_start 0x200000 0
	names
	control "this perf does not name even the running kernel's samples" prints A_NAME_OF_THIS_HOST
	kernel pipe_start 0x200000 0x1230
	names
	expect not prints A_NAME_OF_THIS_HOST
}

# bats test_tags=proves:tie-an-unfinished-recording-to-the-running-kernel
@test "a killed recording gets them only if the kernel is still in its place" {
	kernel 'file_start 0' 0 0
	names
	prints A_NAME_OF_THIS_HOST >/dev/null || moot "this perf reads no killed recording"
	kernel 'file_start 0' 0x200000 0
	names
	expect not prints A_NAME_OF_THIS_HOST
}

# bats test_tags=ours
@test "a map without an end contradicts nothing, and --trust-files overrides a length" {
	kernel pipe_start 0x200000 $((-1 - $(running _etext) - 0x200000))
	names
	expect prints A_NAME_OF_THIS_HOST
	kernel pipe_start 0x200000 0x1230
	names --trust-files
	expect prints A_NAME_OF_THIS_HOST
}
