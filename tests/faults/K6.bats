#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A recording with an empty string in its header is refused
# Harm: loss
# Who: Anyone who reads a recording in which an older perf left a string of the header empty.
# Cause: perf reads a length from each string section of the header. An old recorder may have left the section empty,
# Cause: and the failed read then fails the whole header.
# Affects: It came with commit b8deecd75344 ("perf header: Validate feature section size and add read path bounds
# Affects: checking").
# Risk: Each command that opens a perf.data reads its header. A mistake would show as a missing host name, release or
# Risk: CPU description in perf report --header, or as a good file that is refused.
# Bases: >6.12
# Patch: accept-an-empty-section-for-a-string-feature

load ../lib/fault

# bats test_tags=proves:accept-an-empty-section-for-a-string-feature
@test "an empty string section does not spoil the header" {
	stage "$CASES/null-addresses.case"
	# The table of sections follows the data. Make the first, the host's name, empty.
	read -r offset size < <(od -An -tu8 --endian=little -j40 -N16 perf.data)
	dd if=/dev/zero of=perf.data bs=1 seek=$((offset + size + 8)) count=8 conv=notrunc status=none
	show "perf script -F ip $OPTIONS"
	expect succeeded
	expect same "$(grep -c '^ *ffffffff81001010$' <<<"$output")" 1
}
