#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf inject --mmap2-buildids drops the inodes and module paths that identify the recorded files
# Harm: other
# Who: Anyone who passes a recording through perf inject --mmap2-buildids.
# Cause: It replaces each map by one with a build-id, also where it has none.
# Risk: The patch reaches perf inject --mmap2-buildids. A mistake would show as samples without a map in its output.
# Bases: >6.1
# Requires: cc recording
# Patch: keep-the-evidence-in-a-lazy-injection

load ../lib/fault
load ../lib/replaced
load ../lib/old-pipe

# A perf without that option adds build-ids only with -b.
lazily() { if has_option inject --mmap2-buildids; then echo --mmap2-buildids; else echo -b; fi; }

# bats test_tags=proves:keep-the-evidence-in-a-lazy-injection
@test "the output has the inode of a program without a build-id" {
	two_builds none
	# The second way leaves the build-ids of other files in the header.
	for way in -B "$(by_inode)"; do
		record_bare "$way" bin/work
		show "perf inject $(lazily) -i perf.data -o new.data; perf script -i new.data --show-mmap-events | grep bin/work | grep MMAP"
		expect matches_line ":[0-9a-f]+ $(stat -c %i bin/work) "
		report_work -i new.data
		expect prints recorded_fn
	done
}

@test "the output has the path of a module, which tells the release" {
	has_option inject --mmap2-buildids || moot "this perf has no --mmap2-buildids"
	{
		pipe_start
		kernel_map 0xffffffff81000000 0x1000000 0xffffffff81000000 '[kernel.kallsyms]_text'
		kernel_map 0xffffffffc0000000 0x2000 0 /lib/modules/4.4.4-elsewhere/kernel/disk.ko
		pipe_sample 1 0xffffffff81400000
	} >old.data
	show "perf inject --mmap2-buildids -i old.data -o new.data; grep -ac 4.4.4-elsewhere new.data"
	expect succeeded
}
