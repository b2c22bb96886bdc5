#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A recording of perf record -z is unreadable or lacks its last samples, if its data compresses badly
# Harm: loss
# Who: Anyone who records with -z, if the samples hold data that compresses badly.
# Cause: The writer leaves in the zstd stream what does not fit into a record, and its buffer has no room for data that
# Cause: grows. The reader takes a record that yields no bytes yet for an error, and has no room for one that yields the
# Cause: rest. On 6.1 and 5.10 some commands also read a compressed record without having made a stream.
# Risk: perf record -z, and every command that reads its files. A mistake would make a compressed recording unreadable,
# Risk: also for other versions of perf.
# Bases: all
# Patch: keep-no-more-than-a-record-unpacks-to
# Patch: fix-lost-samples-that-do-not-compress

load ../lib/fault
load ../lib/damage
load ../lib/noise
load ../lib/old-pipe

# A reconstructed pipe that announces zstd records from a ring of 4096 bytes, and starts their frame (RFC 8878).
# The frame's first record holds the bytes of the command, if any, as a raw block.
compressed_pipe() {
	pipe_start
	record_header 80 0 40 && bytes 8 27 && bytes 4 0 1 1 1 4096 0
	"$@" >block
	record_header 81 0 $((32 + $(size_of block)))
	bytes 6 0x3800fd2fb528 && bytes 3 0 0 0 0 0 $(($(size_of block) << 3)) && cat block
}

# next_block FILE: a further record of that frame. Seven empty blocks pad it to a multiple of 8.
next_block() { record_header 81 0 $((32 + $(size_of "$1"))) && bytes 3 0 0 0 0 0 0 0 $(($(size_of "$1") << 3)) && cat "$1"; }

# bats test_tags=proves:fix-lost-samples-that-do-not-compress
@test "every sample of a random stack is there" {
	needs zstd noise
	# Each ends at another place in a block.
	for pages in 140 144 148 152; do
		record_noise "-z $STACKS" $pages
		expect_pages $pages
	done
}

# bats test_tags=proves:keep-no-more-than-a-record-unpacks-to
@test "a record may unpack to nothing, or to more than the ring holds" {
	needs x86-64 zstd
	pipe_sample 2 0x1111 >one
	yes one | head -n 400 | xargs cat >many
	{ compressed_pipe cat one && next_block one; } >perf.data
	count_samples
	control "this perf cannot read a compressed pipe" counted 2
	{ compressed_pipe true && next_block one; } >perf.data
	count_samples
	expect counted 1
	expect succeeded
	{ compressed_pipe cat one && next_block many; } >perf.data
	CPU=5 count_samples
	expect counted 401
	expect succeeded
}

@test "perf annotate and perf buildid-list read a compressed pipe" {
	needs zstd noise
	pipe_noise -z 10
	for command in 'annotate --stdio -s none' 'buildid-list --with-hits'; do
		show "perf $command -i perf.data"
		expect not crashed
	done
}

# It needs D12's patch for --aio, which alone puts a whole ring into one buffer.
# bats test_tags=ours
@test "a full ring that grows by compression fits" {
	needs zstd aio noise
	locks_ring --per-thread -m 128M
	record_noise '-z --per-thread -m 128M --overwrite --aio --call-graph dwarf,30720' 5200
	expect succeeded
	pages_read_by perf
	expect succeeded
	# A sample has less than 31 KiB.
	expect [ "${output##*$'\n'}" -ge $((128 * 1024 / 31)) ]
}
