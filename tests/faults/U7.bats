#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A binary that was replaced after recording gives its new names to the samples, or loses them without a word
# Cause: perf does not compare the recorded inode with the file's, and mentions another build-id only with -v.
# Risk: These patches reach every command that names user-space samples, and the end of perf record.
# Risk: A mistake would show as a binary that has not changed, and yet has no names or is warned about.
# Bases: all
# Requires: cc recording
# Patch: warn-of-a-binary-that-is-another-build
# Patch: add-a-check-of-a-recorded-inode
# Patch: compare-a-dso-with-its-recorded-inode
# Patch: keep-a-checksum-of-a-binary-without-a-build-id
# Patch: dont-name-samples-from-a-replaced-binary

load ../lib/fault
load ../lib/replaced

# bats test_tags=proves:dont-name-samples-from-a-replaced-binary
@test "a binary without a build-id that was replaced does not name the samples" {
	two_builds none
	record_work
	report_work
	control "this perf does not name the function even before the change" prints recorded_fn
	show 'mv new/work bin/work'
	report_work
	expect not prints rebuilt_fn
	expect same "$(warnings)" 1
}

# bats test_tags=proves:warn-of-a-binary-that-is-another-build
@test "a binary that is overwritten with another build is named in a warning" {
	two_builds sha1
	record_work
	cp bin/work kept
	# The build-id cache's hard link changes with it.
	show 'cp new/work bin/work'
	report_work
	expect not prints rebuilt_fn
	prints recorded_fn >/dev/null || expect same "$(warnings)" 1
	show "HOME=\$PWD perf buildid-cache --update kept"
	report_work
	control "the recorded build does not bring the names back" prints recorded_fn
}

# bats test_tags=ours, proves:warn-of-a-binary-that-is-another-build
@test "another build gives no source lines" {
	needs addr2line
	printf '[addr2line]\nstyle = addr2line\n' >.perfconfig
	two_builds sha1
	record_work -N
	report_work --sort srcfile
	control "this perf finds no source lines even before the change" prints work.c
	show 'mv new/work bin/work'
	report_work --sort srcfile
	expect succeeded
	expect not prints work.c
}

# bats test_tags=ours
@test "the build-id outweighs the inode, and the cache keeps a replaced binary's names" {
	two_builds sha1
	record_work
	show 'cp bin/work copy; mv copy bin/work; mv .debug cache'
	report_work
	expect keeps_names_in_silence
	show 'mv new/work bin/work; mv cache .debug'
	report_work
	expect keeps_names_in_silence
}

# bats test_tags=ours, proves:keep-a-checksum-of-a-binary-without-a-build-id
@test "perf record keeps a checksum of a binary without a build-id, unless it is to cache nothing" {
	two_builds none
	record_work -N
	expect not test -e .debug/.checksums
	record_work
	show 'ls .debug/.checksums'
	expect prints "-$(stat -c %i bin/work)-"
}

# bats test_tags=ours
@test "without a checksum, a file that is restored with its old time keeps its names, with a warning" {
	two_builds none
	[ "$(stat -c %W bin/work)" != 0 ] || skip "this file system does not tell when a file was made"
	record_work -N
	show 'cp -p bin/work backup; mv backup bin/work'
	report_work
	expect prints recorded_fn
	expect prints 'bin/work may have changed'
}

# bats test_tags=ours
@test "without a build-id, an identical copy keeps its names, and a file that is linked anew does not" {
	two_builds none
	record_work
	show 'touch bin/work'
	report_work
	expect keeps_names_in_silence
	show 'cp new/work copy; cp bin/work new/work; cat copy >bin/work'
	report_work
	expect prints 'bin/work may have changed'
	# ext4 gives the new file the old one's inode number.
	show 'rm bin/work; cp copy bin/work'
	report_work
	expect prints 'bin/work was replaced'
	expect not prints rebuilt_fn
	show 'mv new/work bin/work'
	report_work
	expect keeps_names_in_silence
}

# bats test_tags=ours
@test "another inode costs no name in a container's path, on another device or host, or under --symfs" {
	local host elsewhere
	two_builds none
	cp -R bin outside
	record_work -N

	# As when a container has ended: the path leads to a file that was there all along.
	show 'mv bin container; mv outside bin'
	report_work
	expect prints recorded_fn

	mkdir -p "root$PWD"
	show "cp container/work copy; mv copy bin/work; cp -R bin 'root$PWD'"
	report_work --symfs root
	expect keeps_names_in_silence

	host=$(uname -n)
	sed "s/$host\\x00/${host%?}=\\x00/" perf.data >foreign.data
	touch -r perf.data foreign.data
	report_work -i foreign.data
	expect keeps_names_in_silence

	# As when a container's binary is copied to the same path on the host.
	[[ -w /dev/shm && $(stat -c %d /dev/shm) != "$(stat -c %d .)" ]] || skip "there is no second file system"
	elsewhere=$(mktemp -p /dev/shm)
	show "cp container/work $elsewhere; ln -sf $elsewhere bin/work"
	report_work
	rm "$elsewhere"
	expect prints recorded_fn
}

# shellcheck disable=SC2016 # for the inner shell
# bats test_tags=ours
@test "a binary that is only a caller keeps its names when it is installed again" {
	two_builds sha1
	cc -shared -fPIC -o libspin.so -x c - <<<'void spin(void) { for (volatile long i = 0; i < 50000000; i++); }'
	cc -o caller -x c - -L. -lspin "-Wl,-rpath,$PWD" <<<'void spin(void); void calls(void) { spin(); } int main(void) { calls(); }'
	install caller bin/work
	show 'HOME=$PWD perf record -q -e cpu-clock:u -g -o perf.data bin/work && sleep 0.05 && install caller bin/work'
	show 'HOME=$PWD perf script -F ip,sym | grep -m 1 calls'
	expect prints calls
}
