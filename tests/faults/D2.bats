#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A truncated recording is refused as "incompatible file format", crashes perf with SIGBUS, or is taken for complete
# Harm: loss
# Who: Anyone who reads a recording that was copied in part, or whose disk or pipe ended early.
# Cause: The readers trust the sizes in the header and in each record without comparing them with the size of the file,
# Cause: and take any end of a pipe for its proper end.
# Risk: Every command that opens a file, a directory or a pipe is reached. A mistake would make perf call a whole
# Risk: recording cut short and exit with an error, or leave out its last records.
# Bases: all
# Requires: od awk
# Patch: say-once-what-a-recording-lacks
# Patch: never-succeed-on-a-part-of-a-recording
# Patch: add-a-way-to-fit-a-header-to-its-file
# Patch: read-a-file-that-is-unfinished-or-cut-short
# Patch: keep-no-more-than-a-record-unpacks-to
# Patch: leave-a-lost-headers-strings-empty-in-json
# Patch: read-a-directorys-files-up-to-their-last-whole-records
# Patch: dont-find-a-kcore-dir-in-every-directory
# Patch: leave-room-for-a-pipes-events-in-a-files-header
# Patch: make-a-whole-recording-of-a-damaged-one
# Patch: dont-take-a-pipes-tracing-data-for-records
# Patch: notice-a-pipe-that-is-cut-short
# Patch: notice-a-pipe-that-ends-in-a-records-payload
# Patch: move-a-pipes-tracing-data-into-a-files-header
# Patch: notice-a-cut-between-two-compressed-records
# Patch: dont-blame-the-format-for-a-header-that-is-cut-short

load ../lib/fault
load ../lib/damage
load ../lib/old-pipe

# traced.data has a reconstructed PERF_RECORD_HEADER_TRACING_DATA, and the start of its data.
traced_pipe() {
	needs x86-64
	plain_recording pipe
	{ head -c 16 perf.data && printf 'B\0\0\0\0\0\x10\0\x10\0\0\0\0\0\0\0\x17\x08Dtracing0.6\0\0\0' && tail -c +17 perf.data; } >traced.data
}

# REFUSAL becomes what perf says of a file of that name which is no recording at all.
learn_refusal() {
	show "mkdir other; cd other; seq 1000 >$1; perf script -i $1"
	control "this perf takes a text for a recording" failed
	control "this perf refuses a text without a word" test -n "$output"
	REFUSAL=$output
}

refuses_as_text() { ! grep -qvxFf <(echo "$output") <<<"$REFUSAL"; }

@test "a file gives its whole samples, and an error, wherever it is cut" {
	plain_recording
	learn_refusal perf.data
	end=$(data_end perf.data)
	for size in -20 $((end - 300)); do
		show "truncate -s $size perf.data"
		count_samples
		expect counted "$(whole_samples perf.data)"
		expect failed
		expect not refuses_as_text
	done
}

# bats test_tags=proves:notice-a-pipe-that-is-cut-short
@test "a pipe that ends in a record, or in its first bytes, is an error" {
	plain_recording pipe
	show 'perf script -i - -G -F ip <perf.data | wc -l'
	control "the whole pipe is not read" counted "$SAMPLES"
	for cut in "head -c -20 perf.data" "head -c 11 perf.data | tail -c 3 | cat perf.data -"; do
		show "$cut >cut.data"
		count_samples '- <cut.data'
		expect counted "$(whole_samples cut.data 16)"
		expect failed
	done
}

# bats test_tags=proves:dont-take-a-pipes-tracing-data-for-records
@test "a whole pipe with tracing data does not pass for a cut one" {
	traced_pipe
	show 'perf inject -i - -o - <traced.data | wc -c'
	expect counted "$(size_of traced.data)"
	show 'perf buildid-list -i - <perf.data 2>&1 >/dev/null'
	without=$output
	show 'perf buildid-list -i - <traced.data 2>&1 >/dev/null'
	expect succeeded
	expect same "$output" "$without"
}

# bats test_tags=proves:notice-a-pipe-that-ends-in-a-records-payload
@test "a pipe that is cut in its AUX data is an error, and perf inject ends" {
	needs x86-64
	plain_recording pipe
	# A reconstructed PERF_RECORD_AUXTRACE that announces 256 bytes, and 16 of them.
	{ printf 'G\0\0\0\0\0\x30\0\0\1' && head -c 54 /dev/zero; } >>perf.data
	CPU=2 show 'perf inject -i - -o - <perf.data >/dev/null'
	expect failed
	show 'perf buildid-list -i - <perf.data'
	expect failed
}

# bats test_tags=proves:notice-a-cut-between-two-compressed-records
@test "a pipe that ends between two compressed records, in a sample, is an error" {
	needs x86-64 zstd
	sample_and_a_half() { pipe_sample 2 0x1111 && record_header 9 2 32 && bytes 8 0x2222; }
	{ pipe_start && record_header 80 0 40 && bytes 8 27 && bytes 4 0 1 1 1 4096 0; } >cut.data
	compressed_record 48 sample_and_a_half >>cut.data
	{ cat cut.data && compressed_record 16 bytes 4 7 7 0 0; } >perf.data
	count_samples
	control "the whole pipe is not read" counted 2
	expect succeeded
	count_samples cut.data
	expect counted 1
	expect failed
}

# bats test_tags=proves:dont-blame-the-format-for-a-header-that-is-cut-short
@test "a header that is cut short is not refused as if it were no recording" {
	plain_recording
	learn_refusal cut.data
	for size in 12 60 200; do
		show "head -c $size perf.data >cut.data; perf script -i cut.data"
		expect failed
		expect test -n "$output"
		expect not refuses_as_text
	done
}

# bats test_tags=ours
@test "only what is no recording is called an incompatible format" {
	plain_recording
	for size in 12 60 200 $(($(data_end perf.data) - 300)) -20; do
		show "head -c $size perf.data >cut.data; perf script -i cut.data"
		expect failed
		expect not prints incompatible
	done
	for text in 'seq 3' 'seq 1000'; do
		show "$text >text; perf script -i text"
		expect failed
		expect prints incompatible
	done
}

@test "a data file of --threads that ends with a page, in a record, gives its whole samples" {
	needs threads recording
	show "$RECORD --threads -o perf.data -- sh -c 'until find perf.data -name data.\\* -size +9k | grep -q .; do $BUSY; done'"
	file=$(find perf.data -name 'data.*' -size +9k -print -quit)
	control "too little was sampled" [ -n "$file" ]
	# A record may end with the page, but then none ends 4 bytes before it.
	for size in 8192 8188; do
		truncate -s $size "$file"
		count_samples
		expect counted "$(whole_samples_in perf.data)"
	done
	expect failed
}

# bats test_tags=ours
@test "the sections that are whole still count, in either byte order" {
	stage "$CASES/s390-core.case"
	truncate -s -4 perf.data
	show 'perf report --header-only'
	expect failed
	expect prints 'arch : s390x'
	expect prints 'that are lost: 1'
	expect not prints 'cannot be checked'
	count_samples
	expect counted "$(perf-replay count perf.data)"
}

# bats test_tags=ours
@test "perf inject makes a cut file whole, even one without a record" {
	plain_recording
	for size in -20 $(($(data_end perf.data) - 300)) $(($(data_offset perf.data) + 5)); do
		truncate -s "$size" perf.data
		repaired "$(whole_samples perf.data)"
	done
}

# bats test_tags=ours, proves:leave-room-for-a-pipes-events-in-a-files-header
@test "a file that perf inject has made of a pipe survives a cut" {
	plain_recording pipe
	show 'perf inject -i perf.data -o out.data'
	truncate -s -20 out.data
	count_samples out.data
	expect counted "$(whole_samples out.data)"
	expect not counted 0
}

# bats test_tags=ours, proves:move-a-pipes-tracing-data-into-a-files-header
@test "perf inject makes a whole file of a cut pipe with a tracepoint" {
	needs x86-64
	needs_patch move-a-pipes-tracing-data-into-a-files-header
	tracepoint_pipe >whole.pipe
	head -c -3 whole.pipe >perf.data
	repaired 1
	show "'${STOCK:-perf}' evlist -i whole.data"
	expect prints test:point
	# Within the formats.
	head -c 200 whole.pipe >perf.data
	repaired 0
}

# bats test_tags=ours
@test "perf inject makes a whole file of a cut pipe" {
	plain_recording pipe
	truncate -s -20 perf.data
	repaired "$(whole_samples perf.data 16)"
}

# bats test_tags=ours
@test "a seeded sample of cuts, in every form" {
	needs zstd
	show "perf-replay cuts --stride 60 --seed ${SEED:-1} perf"
	expect succeeded
	# One of the forms is the directory of --threads.
	! has_option record --threads || expect not prints 'not read'
}

# bats test_tags=ours
@test "perf test: a damaged recording" {
	needs_patch cut-a-recording-at-every-byte
	expect perf_test 'Damaged recording'
}

# bats test_tags=ours
@test "perf inject -b passes a pipe's tracing data on" {
	# A base without it parses the tracing data as it copies it, and this is only its start.
	needs_patch move-a-pipes-tracing-data-into-a-files-header
	traced_pipe
	show 'set -o pipefail; perf inject -b -i - -o - <traced.data | grep -ac tracing0.6'
	expect succeeded
}

# bats test_tags=ours
@test "perf inject writes a whole pipe from its standard input to a file that can be read" {
	plain_recording pipe
	show 'cat perf.data | perf inject -o out.data'
	expect succeeded
	count_samples out.data
	expect counted "$SAMPLES"
}
