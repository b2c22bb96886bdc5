#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A program that is linked again during a recording gives the last build's names to the samples of the first
# Harm: names
# Who: Anyone who records while a program is linked again and run, as in a build.
# Cause: The header has build-ids by path. On 7.3, where the maps have them, a map with a build-id and one with an
# Cause: inode count as the same file if they have the same path.
# Risk: The patch reaches every command that reads maps with build-ids, or before 7.3 the end of perf record. A mistake would show as one file that is
# Risk: loaded twice, or as two files with one set of names.
# Bases: all
# Requires: cc recording
# Patch: dont-share-a-dso-with-a-file-without-a-build-id
# Patch: dont-record-a-build-id-for-a-path-of-two-files

load ../lib/fault
load ../lib/replaced

# bats test_tags=proves:dont-share-a-dso-with-a-file-without-a-build-id, proves:dont-record-a-build-id-for-a-path-of-two-files
@test "the build without a build-id does not get the names of the one that has it" {
	two_builds none
	show 'cc -Wl,--build-id -DNAME=rebuilt_fn work.c -o new/work'
	record_bare "sh -c 'bin/work; mv new/work bin/work; bin/work'"
	show "perf script -F pid,ip,sym 2>/dev/null | awk '\$3 == \"rebuilt_fn\" { print \$1 }' | sort -u | wc -l"
	control "this perf names neither build" not same "$output" 0
	expect same "$output" 1
}
