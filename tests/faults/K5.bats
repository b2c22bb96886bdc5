#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Without a build-id, a recording of another architecture or release gets this host's names
# Harm: names
# Who: Anyone who reads another machine's recording that has no build-ids.
# Cause: Without a build-id, perf takes the running kernel's kallsyms, or any vmlinux that it finds, and compares
# Cause: neither with the architecture and release in the recording's header.
# Risk: perf report, script and annotate now refuse files that they used to take, and print a warning. A mistake would
# Risk: refuse the right kallsyms, vmlinux or module, whose samples would then be [unknown].
# Bases: all
# Patch: dont-use-proc-kallsyms-for-another-architecture-or-release
# Patch: say-which-kernel-has-no-symbols
# Patch: reject-a-vmlinux-or-module-of-another-kernel
# Patch: say-when-the-given-vmlinux-is-of-no-use

load ../lib/fault
load ../lib/foreign

# bats test_tags=proves:dont-use-proc-kallsyms-for-another-architecture-or-release
@test "another architecture or release gets none of this host's names" {
	needs kernel-symbols
	foreign 'arch sparc64' "release $(uname -r)"
	show_masked_names
	expect not prints A_NAME_OF_THIS_HOST
	foreign "arch $(uname -m)" 'release 4.4.4-elsewhere'
	show_masked_names
	expect not prints A_NAME_OF_THIS_HOST
}

# bats test_tags=ours, proves:say-which-kernel-has-no-symbols
@test "one warning says which kernel has no symbols" {
	foreign 'arch sparc64' 'release 4.4.4'
	show 'perf script -F ip,sym'
	expect prints 'sparc64 4.4.4'
	foreign 'arch sparc64' "release $(uname -r)"
	unnamed_with_one_warning
	foreign "arch $(uname -m)" 'release 4.4.4-elsewhere'
	unnamed_with_one_warning
	has "$stderr" 4.4.4-elsewhere
}

# bats test_tags=proves:reject-a-vmlinux-or-module-of-another-kernel
@test "a vmlinux of another architecture names nothing" {
	foreign 'arch sparc64' 'release 4.4.4-elsewhere'
	vmlinux 4.4.4-elsewhere other
	show 'perf script -F ip,sym --vmlinux other'
	expect not prints planted
	expect not crashed
	control "perf script shows no kernel sample" matches_line '^ *ffffffff814000'
}

# bats test_tags=ours, proves:say-when-the-given-vmlinux-is-of-no-use
@test "a warning says that it is of no use" {
	foreign 'arch sparc64' 'release 4.4.4-elsewhere'
	vmlinux 4.4.4-elsewhere other
	LEAKS=1 show 'perf script -F ip,sym --vmlinux other >/dev/null'
	expect succeeded
	expect matches "other.*is not the recorded kernel's vmlinux"
}

# bats test_tags=ours
@test "a vmlinux that lies about is used only for its own release" {
	foreign "arch $(uname -m)" 'release 4.4.4-elsewhere'
	vmlinux 4.4.5-elsewhere
	unnamed_with_one_warning
	vmlinux 4.4.4-elsewhere
	has "$(perf script -F ip,sym)" planted
}
