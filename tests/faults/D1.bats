#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf shows no samples from the file of a killed perf record, although they are in it
# Harm: loss
# Who: Anyone whose perf record is killed, as by a timeout or for lack of memory.
# Cause: The size of the data is written into the header only at the end, and a reader takes the 0 that stands there
# Cause: until then for a file without records.
# Risk: Every command that opens a recording now compares the header with the size of the file. A mistake would make
# Risk: perf call a whole recording damaged and exit with an error, or drop sections of its header.
# Bases: all
# Requires: od awk
# Patch: say-once-what-a-recording-lacks
# Patch: never-succeed-on-a-part-of-a-recording
# Patch: add-a-way-to-fit-a-header-to-its-file
# Patch: read-a-file-that-is-unfinished-or-cut-short
# Patch: keep-no-more-than-a-record-unpacks-to
# Patch: leave-a-lost-headers-strings-empty-in-json
# Patch: start-a-switched-file-with-a-header
# Patch: read-a-directorys-files-up-to-their-last-whole-records
# Patch: dont-find-a-kcore-dir-in-every-directory
# Patch: make-a-whole-recording-of-a-damaged-one

load ../lib/fault
load ../lib/damage
load ../lib/old-pipe

# record_and_kill [OPTION...]: the workload ends its own recorder.
record_and_kill() { show "$RECORD $* -o perf.data -- sh -c '$BUSY; sleep 0.2; kill -KILL \$PPID' || true"; }

# bats test_tags=proves:read-a-file-that-is-unfinished-or-cut-short
@test "a killed perf record yields every sample that reached its file" {
	needs recording
	record_and_kill
	samples=$(whole_samples perf.data) before=$(cksum <perf.data)
	control "no sample reached the file" [ "$samples" -gt 0 ]
	count_samples
	expect counted "$samples"
	expect failed
	expect same "$(cksum <perf.data)" "$before"
}

# bats test_tags=proves:read-a-directorys-files-up-to-their-last-whole-records
@test "so does one with --threads that is killed in the middle of a record" {
	needs threads recording
	record_and_kill --threads
	for file in perf.data/data.*; do truncate -s -3 "$file"; done
	samples=$(whole_samples_in perf.data)
	control "no sample reached the files" [ "$samples" -gt 0 ]
	count_samples
	expect counted "$samples"
	expect failed
}

# bats test_tags=proves:start-a-switched-file-with-a-header
@test "so does one that has switched to a new file" {
	needs recording
	# shellcheck disable=SC2016 # for the recorded shell
	switched='until ls perf.data.2* >/dev/null 2>&1; do kill -USR2 $PPID; sleep 0.1; done'
	show "$RECORD --switch-output -o perf.data -- sh -c '$switched; sleep 0.2; $BUSY; sleep 0.2; kill -KILL \$PPID' || true"
	control "nothing reached the new file" [ -s perf.data ]
	count_samples
	expect not counted 0
	expect counted "$(whole_samples perf.data)"
}

# bats test_tags=ours
@test "an unfinished compressed recording does not use up the address space" {
	needs x86-64 zstd injection
	{ file_start 0 && for _ in {1..20}; do compressed_record 32 pipe_sample 2 0x1111; done; } >perf.data
	# The bit that announces the section on compression.
	printf '\x08' | dd of=perf.data bs=1 seek=75 conv=notrunc status=none
	show 'ulimit -v 2000000; perf script -F ip | wc -l'
	expect counted 20
}

# bats test_tags=ours, proves:make-a-whole-recording-of-a-damaged-one
@test "an unfinished compressed recording is read, and perf inject makes it whole" {
	needs zstd recording
	show "$RECORD -m 16 -z -o perf.data -- sh -c '$BUSY'"
	count_samples
	samples=${output##*$'\n'}
	control "nothing was sampled" [ "$samples" -gt 0 ]
	unfinish perf.data
	count_samples
	expect counted "$samples"
	repaired "$samples"
}

# bats test_tags=ours, proves:dont-find-a-kcore-dir-in-every-directory
@test "perf inject makes a file of a directory that has no kcore" {
	needs threads
	plain_recording
	mkdir folder
	mv perf.data folder/data
	show 'perf inject -i folder -o out.data'
	expect [ -f out.data ]
}

# bats test_tags=ours
@test "perf inject makes one whole file of an unfinished compressed directory" {
	needs threads zstd recording
	show "$RECORD -m 16 -z --threads -o perf.data -- sh -c '$BUSY & $BUSY; wait'"
	count_samples
	samples=${output##*$'\n'}
	control "nothing was sampled" [ "$samples" -gt 0 ]
	unfinish perf.data/data
	repaired "$samples"
}

# bats test_tags=ours, proves:leave-a-lost-headers-strings-empty-in-json
@test "JSON has every sample, and nothing of this machine in place of the header" {
	needs json
	plain_recording
	unfinish perf.data
	show 'perf data convert --to-json out.json'
	expect failed
	expect same "$(grep -c '"timestamp"' out.json)" "$SAMPLES"
	expect grep -q '"os-release": ""' out.json
}

# bats test_tags=ours
@test "each command says once what is missing, shows its result and fails" {
	plain_recording
	unfinish perf.data
	for command in 'report --stdio -g none' 'report --stats' 'report --header-only' script 'buildid-list --with-hits' \
		'annotate --stdio -s none'; do
		show "perf $command"
		expect failed
		expect same "$(grep -c 'perf.data is unfinished' <<<"$output")" 1
		expect prints 'Names cannot be checked'
		expect prints 'perf inject'
	done
	show "perf report --stdio -g none --no-children -s sym $OPTIONS"
	expect prints vfs_read
	show "perf diff $OPTIONS perf.data perf.data"
	expect same "$(grep -c 'is unfinished' <<<"$output")" 2
	expect failed
	expect prints vfs_read
	show 'perf evlist'
	expect succeeded
	expect prints 'is unfinished'
	expect prints instructions
}

# bats test_tags=ours
@test "a tracepoint whose format is lost takes none from this machine" {
	printf '%s\n' 'event test:point 2 1' 'sample 3 test:point vfs_read+8' >scenario
	stage --scenario scenario "$SCENARIOS/kernel.case"
	unfinish perf.data
	show 'perf script -G -F event'
	expect failed
	expect same "$(grep -c '^ *tracepoint 1:' <<<"$output")" 3
	repaired 3
}
