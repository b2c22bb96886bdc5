#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf report --children marks a kernel function as user code if it appears only as a caller
# Harm: other
# Who: Anyone who reads a report of call graphs that reach into the kernel.
# Cause: A frame's level is taken from the maps of its thread, which are never the kernel's.
# Risk: The patch reaches the rows of callers in perf report and perf top. A mistake would show as [k] on a user function.
# Bases: >6.12
# Requires: x86-64 cc
# Patch: mark-a-kernel-caller-as-kernel-code

load ../lib/fault

# bats test_tags=proves:mark-a-kernel-caller-as-kernel-code
@test "callers in the kernel and in a module are marked [k], and those in a program are not" {
	EDIT='/^sample [2-9]/d; /bpf_prog/d' scenario calls ko 'sample 1 cycles vfs_read+8 caller=disk_read+8 caller=do_syscall_64+20 caller=leaf+4 caller=main+18'
	show "perf report --stdio --children -g none -s sym $OPTIONS | grep -o '\[.\] [a-z_0-9]*' | sort -k2"
	expect same "$(xargs <<<"$output")" '[k] disk_read [k] do_syscall_64 [.] leaf [.] main [k] vfs_read'
}
