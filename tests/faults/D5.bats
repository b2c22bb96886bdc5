#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A piped recording of an older perf is refused, or its samples get the wrong CPU
# Harm: loss
# Who: Anyone who reads what an older perf wrote to a pipe.
# Cause: perf checks records by the sizes that it writes today, and older versions wrote some shorter or without padding.
# Cause: Where a pipe does not say how many CPUs there were, the number of this host's is taken for it.
# Risk: Every command that reads a recording. A mistake would let a damaged record pass as a whole one.
# Bases: >6.12
# Patch: accept-the-unpadded-records-of-older-versions
# Patch: accept-an-event-type-record-with-a-short-name
# Patch: dont-take-the-hosts-cpus-for-a-recordings

load ../lib/fault
load ../lib/old-pipe

# around COMMAND...: a recording with that command's records between two samples.
around() { { pipe_start; pipe_sample 2 0x1111; "$@"; pipe_sample 2 0x2222; } >perf.data; }

shows_both() { succeeded && [ "$(xargs <<<"$output")" = '1111 2222' ]; }

# A list of the CPUs 0 and 1, followed by the slack that the size of its structure added.
cpu_map() { record_header 74 0 20; bytes 2 0 2 0 1 0 0; }
event_cpus() { record_header 78 0 36; bytes 8 3 1; bytes 2 0 2 0 1 0 0; }
build_id() { record_header 67 2 100; bytes 4 -1; padded 24 twenty-bytes-of-hash; padded 64 /bin/gone; }
event_type() { record_header 65 0 32; bytes 8 0; padded 16 cpu-clock; }

reads_a_plain_pipe() {
	around true
	show 'perf script -F ip'
	control "this perf cannot read a pipe without header features" shows_both
}

# bats test_tags=proves:accept-the-unpadded-records-of-older-versions
@test "records that older versions did not pad are read" {
	reads_a_plain_pipe
	for record in cpu_map event_cpus build_id; do
		around $record
		show 'perf script -F ip'
		expect shows_both
	done
}

# bats test_tags=proves:accept-an-event-type-record-with-a-short-name
@test "an event's name need not fill its record" {
	reads_a_plain_pipe
	around event_type
	show 'perf script -F ip'
	expect shows_both
}

# bats test_tags=proves:dont-take-the-hosts-cpus-for-a-recordings
@test "a sample keeps a CPU that this machine lacks" {
	[ "$(getconf _NPROCESSORS_CONF)" -le 1000 ] || skip "this machine has a CPU 1000"
	reads_a_plain_pipe
	around pipe_sample 2 0x3333 1
	show 'perf script -F cpu,ip'
	! is_big_endian || matches '\[001\] +3333' || moot "this big-endian perf misreads the CPU of a little-endian pipe"
	around pipe_sample 2 0x3333 1000
	show 'perf script -F cpu,ip'
	expect matches '\[1000\] +3333'
}

# bats test_tags=ours
@test "a record of the kernel's that is not padded is still refused" {
	# The bases that need no such patch do not check the size.
	needs_patch accept-the-unpadded-records-of-older-versions
	odd_comm() { record_header 3 0 20; bytes 4 7 7; padded 4 sh; }
	reads_a_plain_pipe
	around odd_comm
	show 'perf script -F ip'
	expect failed
}
