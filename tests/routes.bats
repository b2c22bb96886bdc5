#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The routes to a kernel's symbols that belong to no one fault.

load lib/fault

# bats test_tags=proves:name-modules-from-kallsyms-beside-a-vmlinux
@test "vmlinux names the core, and kallsyms the modules beside it" {
	expect_names vmlinux two-modules
}

@test "so they do for the captured kernels" {
	corpus --route vmlinux
}
