#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: If a binary is replaced after recording, its samples get the new file's names, or silently lose their names
# Harm: names
# Who: Anyone who rebuilds or upgrades a program between perf record and the report.
# Cause: perf does not compare the recorded inode with the file's, and mentions another build-id only with -v.
# Risk: These patches reach every command that names user-space samples, and the end of perf record.
# Risk: A mistake would show as a binary that has not changed, and yet has no names or is warned about.
# Bases: all
# Requires: cc recording
# Patch: warn-of-a-binary-that-is-another-build
# Patch: record-the-build-ids-of-callers
# Patch: dont-name-samples-from-a-replaced-binary
# Patch: dont-record-the-build-id-of-a-replacement

load ../lib/fault
load ../lib/replaced

# bats test_tags=proves:dont-name-samples-from-a-replaced-binary
@test "a binary without a build-id that was replaced does not name the samples" {
	two_builds none
	record_bare bin/work
	report_work
	control "this perf does not name the function even before the change" prints recorded_fn
	show 'mv new/work bin/work; cp perf.data copy.data'
	report_work -i copy.data
	expect refuses_with_one_warning
}

# bats test_tags=proves:warn-of-a-binary-that-is-another-build
@test "a binary that is overwritten with another build is named in a warning" {
	two_builds sha1
	record_bare bin/work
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

# bats test_tags=proves:dont-record-the-build-id-of-a-replacement
@test "a binary that is replaced before the recording ends does not lend its build-id" {
	two_builds sha1
	record_bare "$(by_inode) sh -c 'bin/work; mv new/work bin/work'"
	report_work
	control "this perf shows no samples" matches_line '^ +[0-9.]+% '
	expect not prints rebuilt_fn
	show 'perf inject -b -i perf.data -o injected.data'
	report_work -i injected.data
	expect not prints rebuilt_fn
}

# bats test_tags=ours, proves:warn-of-a-binary-that-is-another-build
@test "another build gives no source lines" {
	needs addr2line
	printf '[addr2line]\nstyle = addr2line\n' >.perfconfig
	two_builds sha1
	record -N bin/work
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
	record_bare bin/work
	show 'cp bin/work copy; mv copy bin/work; mv .debug cache'
	report_work
	expect keeps_names_in_silence
	show 'mv new/work bin/work; mv cache .debug'
	report_work
	expect keeps_names_in_silence
}

# bats test_tags=ours
@test "a copy with another inode gives names under --symfs or --trust-files, and a file's times decide nothing" {
	two_builds none
	record_bare bin/work
	show 'touch bin/work; touch -d 2001-01-01 perf.data'
	report_work
	expect keeps_names_in_silence

	mkdir -p "root$PWD"
	show "cp bin/work copy; mv copy bin/work; cp -R bin 'root$PWD'"
	report_work
	expect refuses_with_one_warning
	expect prints --trust-files
	report_work --symfs root
	expect keeps_names_in_silence
	report_work --trust-files
	expect keeps_names_in_silence
	for command in 'script -F ip,sym' 'diff perf.data perf.data' 'annotate --stdio'; do
		show "perf ${command/ / --trust-files }"
		expect prints recorded_fn
	done
}

# shellcheck disable=SC2016 # for the inner shell
# bats test_tags=ours, proves:record-the-build-ids-of-callers
@test "a binary that is only a caller keeps its names when it is installed again" {
	two_builds sha1
	cc -shared -fPIC -o libspin.so -x c - <<<'void spin(void) { for (volatile long i = 0; i < 50000000; i++); }'
	cc -o caller -x c - -L. -lspin "-Wl,-rpath,$PWD" <<<'void spin(void); void calls(void) { spin(); } int main(void) { calls(); }'
	install caller bin/work
	show 'HOME=$PWD perf record -q -e cpu-clock:u -g -o perf.data bin/work && install caller bin/work'
	show 'HOME=$PWD perf script -F ip,sym | grep -m 1 calls'
	expect prints calls
	show 'perf buildid-list'
	expect matches_line '^[0-9a-f]{40} .*bin/work$'
}
