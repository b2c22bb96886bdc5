#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A piped recording without a release or build-id gets this host's kernel names
# Harm: names
# Who: Anyone who reads on another machine what an older perf wrote to a pipe.
# Cause: Only the header is asked which kernel was recorded, and older versions of perf send none through a pipe.
# Cause: The paths of the modules and the kernel's address, which the recording does have, are not looked at.
# Risk: Kernel names in every command that reads a recording whose header has no release. A mistake would leave the
# Risk: running kernel's own samples [unknown], with a warning.
# Bases: all
# Requires: kernel-symbols sed
# Patch: take-the-release-from-the-paths-of-modules
# Patch: dont-use-proc-kallsyms-for-a-kernel-that-starts-elsewhere

load ../lib/fault
load ../lib/foreign
load ../lib/old-pipe

# headless TEXT MODULE: three samples in a kernel whose _text was at that address, beside that module.
headless() {
	fresh_folder
	{
		pipe_start
		kernel_map "$1" "$(running_length)" "$1" '[kernel.kallsyms]_text'
		kernel_map $(($1 + 0x3f000000)) 0x2000 0 "$2"
		for offset in 0x400000 0x400010 0x400020; do pipe_sample 1 $(($1 + offset)); done
	} >perf.data
}

# The address of the running kernel's _text, as another boot might have had it.
moved_text() { echo $(($(running _text) + 0x200000)); }

# bats test_tags=proves:take-the-release-from-the-paths-of-modules
@test "a recording whose modules are of another release gets none of this host's names" {
	headless "$(moved_text)" /lib/modules/4.4.4-elsewhere/kernel/disk.ko
	show_masked_names
	expect not prints A_NAME_OF_THIS_HOST
}

# bats test_tags=proves:dont-use-proc-kallsyms-for-a-kernel-that-starts-elsewhere
@test "nor does one whose kernel starts where this one cannot" {
	headless $(($(moved_text) + 0x190)) '[disk]'
	show_masked_names
	expect not prints A_NAME_OF_THIS_HOST
	(($(moved_text) >> 32)) || return 0
	headless 0x80008000 '[disk]'
	show_masked_names
	expect not prints A_NAME_OF_THIS_HOST
}

# bats test_tags=ours
@test "one warning names that release, and only its own vmlinux is used" {
	headless 0xffffffff81000000 /usr/lib/modules/4.4.4-elsewhere/kernel/disk.ko.xz
	vmlinux 4.4.5-elsewhere
	unnamed_with_one_warning
	has "$stderr" 4.4.4-elsewhere
	vmlinux 4.4.4-elsewhere
	has "$(perf script -F ip,sym)" planted
}

# bats test_tags=ours
@test "this host's names are kept where nothing shows another kernel" {
	for module in "/lib/modules/$(uname -r)/kernel/disk.ko" /vendor/lib/modules/extra/disk.ko; do
		headless "$(moved_text)" "$module"
		show_masked_names
		expect prints A_NAME_OF_THIS_HOST
	done
}
