#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf inject -i perf.data.old -o perf.data deletes its input, and other commands overwrite theirs
# Harm: loss
# Who: Anyone who names a command's input as its output, or an output whose .old backup would replace the input.
# Cause: A command makes a backup of its output or empties it, and never compares it with the recording that it reads.
# Risk: perf inject, data convert, timechart, trace and lock. A mistake would refuse an output that does no harm.
# Bases: all
# Patch: fix-inject-destroying-its-input
# Patch: fix-data-convert-overwriting-its-input
# Patch: fix-lock-overwriting-its-input
# Patch: fix-timechart-and-trace-overwriting-their-input

load ../lib/fault
load ../lib/damage

# In a new folder, "a" and "b" are reconstructed recordings that differ, and "d" is a directory that holds a third.
recordings() {
	[ -e "$PRIVATE/first" ] || { plain_recording && cp perf.data "$PRIVATE/first"; }
	new_folder
	mkdir d
	for name in a b d/data; do { cat "$PRIVATE/first" && echo "$name"; } >$name; done
}

contents() { find -L "$1" -type f -exec cksum {} + | sort; }

# spares INPUT SET-UP COMMAND: after that set-up, the command leaves the input as it was, under its name.
spares() {
	recordings
	show "$2"
	control "the set-up failed" succeeded
	before=$(contents "$1")
	show "$3"
	expect not crashed
	expect same "$(contents "$1")" "$before"
}

# bats test_tags=proves:fix-inject-destroying-its-input
@test "perf inject keeps an input that is in the way of its output or of the backup" {
	spares b.old 'mv a b.old' 'perf inject -i b.old -o b'
	expect failed
	spares b.old 'mv a b.old' 'perf inject -i - -o b <b.old'
	spares b.old 'mv a b.old; ln -s . here' 'perf inject -i here/b.old -o d/../b'
	spares link 'mv a b.old; ln -s b.old link' 'perf inject -i link -o b'
	spares b.old 'ln -s a b.old' 'perf inject -i b.old -o b'
	spares b.old 'ln a b.old' 'perf inject -i b.old -o b'
	spares a : 'perf inject -i a -o ./a'
	spares a : 'perf inject -i a 1<>a'
}

@test "it keeps each part of a directory" {
	spares b.old 'mv d b.old' 'perf inject -i b.old -o b'
	spares b.old 'mv d b.old' 'perf inject -i b.old/data -o b'
	spares b.old 'mv d b.old' 'cd b.old; perf inject -i data -o ../b'
	spares d : 'perf inject -i d -o d'
	spares d : 'perf inject -i d -o d/data'
	spares d : 'perf inject -i d -o d/data.new'
	spares d 'mkdir d/kcore_dir; echo text >d/kcore_dir/modules' 'perf inject -i d -o d/kcore_dir/modules'
}

@test "it still writes an output that only resembles its input" {
	for way in 'b.old:mv a b.old; rm b' 'a:ln -f a b' 'a:ln -sf a b' 'a:ln a b.old' 'a:ln -s a b.old'; do
		spares "${way%%:*}" "${way#*:}" "perf inject -i ${way%%:*} -o b"
		expect succeeded
	done
	spares d/data : 'perf inject -i d/data -o d/injected'
	expect succeeded
	show 'perf inject -i - -o a <a'
	expect [ -s a.old ]
}

# bats test_tags=proves:fix-data-convert-overwriting-its-input
@test "perf data convert keeps its input" {
	needs json
	spares a : 'perf data convert -f -i a --to-json a'
	expect failed
	spares a 'ln a hard' 'perf data convert -f -i a --to-json hard'
	spares perf.data 'mv a perf.data; ln -s perf.data soft' 'perf data convert -f --to-json soft'
	spares d 'ln -s d/data soft' 'perf data convert -f -i d --to-json soft'
	spares a : 'perf data convert -f -i a --to-json b'
	expect succeeded
}

# bats test_tags=proves:fix-timechart-and-trace-overwriting-their-input
@test "so do perf timechart and perf trace" {
	has_option timechart --output || moot "this perf has no timechart"
	printf '%s\n' 'event test:point 2 1' 'sample 3 test:point vfs_read+8' >scenario
	stage --scenario scenario "$SCENARIOS/kernel.case"
	cp perf.data "$PRIVATE/first"
	spares a : 'perf timechart -i a -o ./a'
	spares a : 'perf timechart -i a -o b'
	expect succeeded
	spares b.old 'mv a b.old' 'perf trace -i b.old -o b'
}

# bats test_tags=proves:fix-lock-overwriting-its-input
@test "so does perf lock, in whatever order it gets its options" {
	has_option lock --output || moot "this perf's lock has no --output"
	spares a : 'perf lock --output a -i a report'
	spares a : 'perf lock contention --output a -i a'
	spares a : 'perf lock contention --output b -i a'
	expect not cmp -s -n 8 a b
}
