#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf record, inject and data convert exit with 0 although a write failed, or never end
# Harm: loss
# Who: Anyone who records or converts onto a disk that fills up.
# Cause: The results of writing the header, a thread's data and the buffered end of the output are dropped, and
# Cause: perf record --aio repeats a failed write for ever.
# Risk: perf record, perf stat record, perf inject and perf data convert are reached. A mistake would make one of them
# Risk: fail although all was written, or make perf record lose its workload's exit status.
# Bases: all
# Requires: od awk prlimit
# Patch: leave-room-for-a-pipes-events-in-a-files-header
# Patch: fail-if-a-part-of-the-header-cannot-be-written
# Patch: stop-and-fail-at-any-failed-write
# Patch: fail-at-any-failed-write-and-keep-what-was-written
# Patch: fail-if-json-cannot-be-converted-or-written

load ../lib/fault
load ../lib/damage

# with_room BYTES COMMAND: writes beyond that size of a file fail, as they do on a full disk.
with_room() { show "set -o pipefail; trap '' XFSZ; prlimit --fsize=$1 $2 2>&1 | head -n 20"; }

names_the_cause() { failed && prints 'File too large'; }

# bats test_tags=proves:fail-if-a-part-of-the-header-cannot-be-written
@test "perf stat record fails if the end of its header does not fit" {
	needs recording
	record='perf stat record -e cpu-clock:u -o perf.data true'
	show "$record"
	control "perf stat record fails with room to spare" succeeded
	with_room $(($(data_end perf.data) + 900)) "$record"
	expect names_the_cause
}

# bats test_tags=proves:stop-and-fail-at-any-failed-write
@test "perf record fails if the end of its header does not fit" {
	needs recording
	record='perf record -N -B --no-bpf-event -e cpu-clock:u -c 1000000000 -o perf.data true'
	show "$record"
	control "perf record fails with room to spare" succeeded
	with_room $(($(data_end perf.data) + 900)) "$record"
	expect names_the_cause
}

# bats test_tags=proves:stop-and-fail-at-any-failed-write
@test "perf record --aio fails if its samples do not fit" {
	needs recording
	has_option record --aio || moot "this perf has no --aio"
	show "$RECORD -o perf.data true"
	CPU=5 with_room $(($(data_end perf.data) + 3001)) "$RECORD --aio -o perf.data -- sh -c 'while :; do $BUSY; done'"
	expect names_the_cause
	expect [ "$(wc -l <<<"$output")" -lt 20 ]
}

# bats test_tags=ours
@test "what perf record wrote before the disk was full can be read" {
	needs recording
	show "$RECORD -o perf.data true"
	with_room $(($(data_end perf.data) + 3001)) "$RECORD -o perf.data -- sh -c 'while :; do :; done'"
	expect names_the_cause
	control "no sample reached the file" [ "$(whole_samples perf.data)" -gt 0 ]
	count_samples
	expect counted "$(whole_samples perf.data)"
}

# bats test_tags=ours
@test "perf record --threads stops when one of its files is full" {
	needs threads recording
	show "$RECORD --threads -o perf.data true"
	CPU=10 with_room $(($(size_of perf.data/data) + 3001)) "$RECORD --threads -o perf.data -- sh -c 'while :; do :; done'"
	expect names_the_cause
	count_samples
	expect counted "$(whole_samples_in perf.data)"
}

# bats test_tags=proves:fail-at-any-failed-write-and-keep-what-was-written
@test "perf inject fails if its header or the end of its pipe does not fit" {
	plain_recording
	show 'perf inject -i perf.data -o whole.data'
	control "perf inject fails with room to spare" succeeded
	with_room $(($(data_end whole.data) + 300)) 'perf inject -i perf.data -o out.data'
	expect names_the_cause
	plain_recording pipe
	with_room $(($(size_of perf.data) - 20)) "sh -c 'perf inject -i - -o - <perf.data >out.data'"
	expect names_the_cause
}

# bats test_tags=ours
@test "what perf inject wrote before the disk was full can be read" {
	for route in kallsyms pipe; do
		plain_recording $route
		with_room 3001 'perf inject -i perf.data -o out.data'
		expect names_the_cause
		count_samples out.data
		expect failed
		expect counted "$(whole_samples out.data)"
		expect not counted 0
	done
}

# bats test_tags=proves:fail-if-json-cannot-be-converted-or-written
@test "perf data convert fails on a full disk" {
	needs json recording
	fresh_folder
	show 'perf record -q -N -e cpu-clock:u -o perf.data true'
	show 'perf data convert -f --to-json /dev/full'
	expect failed
	expect prints 'No space left on device'
}
