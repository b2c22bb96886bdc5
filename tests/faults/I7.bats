#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A program that is linked again during a recording gives the last build's names to the samples of the first
# Harm: names
# Who: Anyone who records while a program is linked again and run, as in a build.
# Cause: The header has build-ids by path. On 7.3, where the maps have them, a map with a build-id and one with an
# Cause: inode count as the same file if they have the same path.
# Risk: The patches reach the end of perf record, perf inject -b, and on 7.3 every command that reads maps with build-ids. A mistake
# Risk: would show as one file that is loaded twice, as two files with one set of names, or as a missing build-id.
# Bases: all
# Requires: cc recording
# Patch: dont-share-a-dso-with-a-file-without-a-build-id
# Patch: dont-record-a-build-id-for-a-path-of-two-files
# Patch: dont-inject-a-build-id-for-a-path-of-two-files

load ../lib/fault
load ../lib/replaced

# rebuilt_processes OPTION...: how many have samples with the name that only the second build has.
rebuilt_processes() { show "perf script -F pid,ip,sym $* 2>/dev/null | awk '\$3 == \"rebuilt_fn\" { print \$1 }' | sort -u | wc -l"; }

# bats test_tags=proves:dont-share-a-dso-with-a-file-without-a-build-id
@test "the build without a build-id does not get the names of the one that has it" {
	two_builds none
	show 'cc -Wl,--build-id -DNAME=rebuilt_fn work.c -o new/work'
	record_bare "sh -c 'bin/work; mv new/work bin/work; bin/work'"
	rebuilt_processes
	control "this perf names neither build" not same "$output" 0
	expect same "$output" 1
}

# relinked OPTION...: record both builds at one path, with inodes in the maps.
relinked() {
	two_builds sha1
	record_bare "$(by_inode)" "$@" "sh -c 'bin/work; mv new/work bin/work; bin/work'"
}

# bats test_tags=proves:dont-record-a-build-id-for-a-path-of-two-files
@test "the header does not give the first build the build-id of the second" {
	relinked
	rebuilt_processes
	control "this perf names neither build" not same "$output" 0
	expect same "$output" 1
}

# bats test_tags=ours, proves:dont-inject-a-build-id-for-a-path-of-two-files
@test "nor does perf inject" {
	needs_patch dont-inject-a-build-id-for-a-path-of-two-files
	relinked -B
	for injection in -b --buildid-all; do
		show "perf inject $injection -i perf.data -o new.data"
		rebuilt_processes -i new.data
		expect same "$output" 1
	done
}

# late_sample: the first build is mapped, and waits until the second has taken its path and run.
late_sample() {
	needs_patch dont-inject-a-build-id-for-a-path-of-two-files
	two_builds sha1
	cc -shared -fPIC -o wait.so -x c - <<<$'#include <stdio.h>\n__attribute__((constructor)) void wait_here(void) { fclose(fopen("mapped", "w")); fopen("go", "r"); }'
	mkfifo mapped go
	record_bare "$(by_inode)" -B "$@" "sh -c 'LD_PRELOAD=./wait.so bin/work & : <mapped; mv new/work bin/work; bin/work; : >go; wait'"
}

# bats test_tags=ours
@test "nor if the first build is sampled last, even in a pipe" {
	for way in '' '-o - >perf.data'; do
		new_folder
		late_sample -c 4000000 "$way"
		show "perf inject -b -i perf.data $(output_like "$way")"
		rebuilt_processes -i new.data
		expect same "$output" 1
	done
}

# bats test_tags=ours
@test "nor has the path a build-id if the replaced build is mapped last" {
	needs_patch dont-inject-a-build-id-for-a-path-of-two-files
	two_builds sha1
	record_bare "$(by_inode)" -B "sh -c 'mv bin old; mv new bin; bin/work; mv bin new; mv old bin; bin/work; mv new/work bin/work'"
	for injection in -b --buildid-all; do
		show "perf inject $injection -i perf.data -o new.data"
		show "perf report -v --stdio -i new.data 2>&1 | grep 'build id event received'"
		expect not prints bin/work
	done
}
