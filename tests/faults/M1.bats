#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Kernel samples go to the wrong module when the recorded maps overlap
# Harm: names
# Who: Anyone who profiles a kernel whose modules' recorded maps overlap, as was reported on ARM.
# Cause: perf inserts a recording's kernel maps as they are, although their lengths can overlap, and a binary search
# Cause: among overlapping maps can end at any of them.
# Risk: Each command that reads a recording's kernel maps is reached, such as perf report, script, annotate and inject.
# Risk: A map that was cut too short would show as [unknown] for samples at the end of a module or of the kernel.
# Bases: all
# Patch: trim-recorded-kernel-maps-at-the-next-map
# Patch: check-the-address-of-a-modules-text

load ../lib/fault
load ../lib/proof

# bats test_tags=proves:trim-recorded-kernel-maps-at-the-next-map
@test "a recorded map ends at the next one" {
	expect_names kallsyms overlapping-module-maps
}

# bats test_tags=proves:trim-recorded-kernel-maps-at-the-next-map
@test "founding report, ARM modules: the last module does not take the kernel's samples" {
	expect_names kallsyms report-arm-modules
}

# arm-last-module-map has a sample behind the last symbol, which S1 can misname.
# bats test_tags=ours
@test "maps are trimmed with records and samples in any order" {
	replay --route kallsyms,shuffled "$CASES"/{overlapping-module-maps,adjacent-modules,arm-last-module-map,report-arm-modules}.case
}

# bats test_tags=slow
@test "the captured kernels, with an older recorder's maps and in any order" {
	corpus --route older-maps,shuffled
}

# bats test_tags=ours
@test "a Perl script sees the true names in a tracepoint's callchain" {
	# Stock perf is always built without, and so is a sanitized one.
	if [ "${LIBPERL:-0}" = 0 ] || is_sanitized; then skip "this perf has no Perl; build it with LIBPERL=1"; fi
	printf '%s\n' 'event test:hit 2 7' 'sample 1 test:hit do_work+8 caller=filter_chain+8 caller=small_exit+8' >scenario
	stage --scenario scenario "$CASES/adjacent-modules.case"
	cat >names.pl <<-'END'
		sub test::hit { print map { "$_->{sym}{name} $_->{dso}\n" } @{$_[7]} }
	END
	same "$(perf script -s names.pl --kallsyms kallsyms | tail -n 2)" $'filter_chain [filter]\nsmall_exit [small]'
}

# Only an s390 build has this code, so the test compiles that file for this machine.
# bats test_tags=ours, proves:check-the-address-of-a-modules-text
@test "a module's .text address of 0 is not trusted" {
	source_tree linux
	cc -w -D_GNU_SOURCE -Ilinux/tools/{perf,perf/util,perf/util/include,include,lib,lib/api,lib/perf/include,arch/x86/include} \
		-ffunction-sections -Wl,--gc-sections -o module-text "$SCENARIOS/module-text.c" \
		linux/tools/perf/arch/s390/util/machine.c linux/tools/lib/api/{fs/fs,debug}.c
	mkdir -p sys/module/disk/sections
	echo 0x0000000000000000 >sys/module/disk/sections/.text
	SYSFS_PATH=$PWD/sys show ./module-text
	expect same "$output" '[disk] starts at 0x3ff80000000, and has 0x2000 bytes'
}
