#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf stat report refuses or misreads what perf stat record wrote
# Harm: loss
# Who: Anyone who keeps counts with perf stat record, and reads them with perf stat report.
# Cause: perf stat record marks its file as compressed, from a ring of 0 bytes, and the reader rejects that size. An
# Cause: event that perf counts itself has no id, and so passes for the first; 6.12 crashes on it. With --null a record
# Cause: has no event at all.
# Risk: perf stat, and every command that reads a compressed recording. A mistake would book a count to another event.
# Bases: >6.1
# Patch: fix-refusal-of-stat-recordings
# Patch: dont-mark-a-stat-recording-as-compressed
# Patch: fix-recorded-counts-of-tool-events
# Patch: fix-counts-that-were-recorded-without-an-id
# Patch: fix-unreadable-recording-of-a-null-run

load ../lib/fault
load ../lib/old-pipe

counts() { grep -E 'page-faults|duration_time|seconds time elapsed' <<<"$output" | grep -v 'stats for' | awk '{ print $1 }'; }

# reports_the_same OPTIONS: from a file and from a pipe, the report has the counts that were shown live.
reports_the_same() {
	show "perf stat record $1 -o perf.data true"
	expect not crashed
	control "perf stat record fails" succeeded
	live=$(counts)
	show 'perf stat report -i perf.data'
	expect succeeded
	expect same "$(counts)" "$live"
	show "set -o pipefail; perf stat record $1 -o - true | perf stat report -i -"
	expect succeeded
	expect not prints 'not counted'
	expect same "$(counts | wc -l)" "$(wc -l <<<"$live")"
}

# bats test_tags=proves:fix-refusal-of-stat-recordings
@test "the report has the counts of the run" {
	needs recording
	reports_the_same '-e page-faults:u'
}

# bats test_tags=proves:fix-refusal-of-stat-recordings
@test "a ring of 0 bytes, as older versions state it, is no error" {
	needs x86-64
	# Reconstructed: the feature HEADER_COMPRESSED, all zero.
	{ pipe_start && record_header 80 0 40 && bytes 8 27 0 0 0 && pipe_sample 2 0x1111; } >perf.data
	show 'perf script -F ip'
	expect succeeded
	expect prints 1111
}

# bats test_tags=ours, proves:dont-mark-a-stat-recording-as-compressed
@test "stock perf reads it too" {
	needs recording
	show 'perf stat record -e page-faults:u -o perf.data true'
	live=$(counts)
	show "'${STOCK:-perf}' stat report -i perf.data"
	expect succeeded
	expect same "$(counts)" "$live"
}

# bats test_tags=proves:fix-recorded-counts-of-tool-events
@test "duration_time does not take the place of another event" {
	needs recording
	reports_the_same '-e page-faults:u,duration_time'
}

# bats test_tags=proves:fix-unreadable-recording-of-a-null-run
@test "a run without events has its time" {
	needs recording
	reports_the_same --null
}

# bats test_tags=ours, proves:fix-counts-that-were-recorded-without-an-id
@test "in stock's recording, an event without an id overwrites no other's count" {
	local events
	needs recording
	for events in duration_time user_time,system_time; do
		# One base's stock perf crashes on such an event, and so has no such recording.
		show "'$STOCK' stat record -e page-faults:u,$events -o perf.data true"
		! crashed || show "perf stat record -e page-faults:u,$events -o perf.data true"
		succeeded || [ $events = duration_time ] || continue
		live=$(awk '/page-faults/ { print $1 }' <<<"$output")
		control "no page fault was counted" test "${live:-0}" -gt 0
		show 'perf stat report -i perf.data'
		expect succeeded
		expect same "$(awk '/page-faults/ && !/stats for/ { print $1 }' <<<"$output")" "$live"
	done
}
