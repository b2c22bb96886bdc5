#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf does not find a build-id whose section has an unusual name
# Harm: other
# Who: Anyone who profiles a file whose linker script gives the build-id's section another name.
# Cause: The kernel reads a file's build-id from its PT_NOTE segments, and perf only from three sections.
# Risk: The patch reaches every command that reads a build-id, for files in which it found none before. A mistake would
# Risk: show as such a file being refused.
# Bases: all
# Requires: cc objcopy
# Patch: find-a-build-id-in-any-note-segment

load ../lib/fault

# bats test_tags=proves:find-a-build-id-in-any-note-segment
@test "the build-id is found in a section of another name" {
	local id=0123456789abcdef0123456789abcdef01234567
	cc -Wl,--build-id=0x$id -o work -x c - <<<'int main(void) { return 0; }'
	show 'perf buildid-list -i work'
	control "this perf reads no build-id at all" prints $id
	show 'objcopy --rename-section .note.gnu.build-id=.note.id work; perf buildid-list -i work'
	expect prints $id
}
