#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Inlined frames are missing with -gsplit-dwarf or zstd, and have no names after dwz
# Harm: other
# Who: Anyone who asks for inlined frames, if the debug information is split, compressed with zstd or shared by dwz.
# Cause: perf looks for functions in the skeleton unit, and they are in the .dwo file. It looks for dwz's shared file
# Cause: beside the program's copy in the build-id cache. It takes what libdw cannot unpack to be missing.
# Risk: Each command that shows source lines or inlined frames through libdw is reached. A mistake would show as a
# Risk: missing or wrong line or inlined function.
# Bases: >6.12
# Unmended: <=6.12
# Requires: x86-64 cc dwo-files
# Patch: fix-missing-frames-with-split-dwarf
# Patch: fix-unknown-inlined-functions-after-dwz
# Patch: fix-missing-lines-with-an-unknown-compression

load ../lib/fault
load ../lib/user
load ../lib/lines

needs_dwo_files() { needs_patch fix-missing-frames-with-split-dwarf; }

# bats test_tags=proves:fix-missing-frames-with-split-dwarf
@test "the inlined frames of DWARF 4 and 5 can be in a .dwo file" {
	for version in 4 5; do
		new_folder
		inlined -no-pie -gdwarf-$version -gsplit-dwarf
		show_frames
		expect has_inlined_frames
	done
}

# clang writes such a file with -fdebug-types-section. This one is reconstructed.
@test "the file of a call is not taken from the table in the .dwo file" {
	needs objcopy
	inlined -no-pie -gsplit-dwarf
	sed 's/middle\.h/others.h/' ./*.dwo >changed
	control "the .dwo file does not list the header" not cmp -s ./*.dwo changed
	mv changed ./*.dwo
	show_frames
	expect has_inlined_frames
}

# bats test_tags=proves:fix-unknown-inlined-functions-after-dwz
@test "a program in the build-id cache finds the file that dwz made" {
	needs dwz
	# libdw does not read a shared file that has only strings.
	inlined -no-pie -include stdio.h -fno-eliminate-unused-debug-types
	cp work other
	dwz -m shared work other
	perf buildid-cache --add work
	show_frames
	expect has_inlined_frames
}

# bats test_tags=proves:fix-missing-lines-with-an-unknown-compression
@test "DWARF can be compressed with zstd" {
	needs objcopy addr2line readelf
	inlined -no-pie -include stdio.h -fno-eliminate-unused-debug-types
	objcopy --compress-debug-sections=zstd work || moot "this objcopy lacks zstd"
	show 'readelf -tW work | grep -A 3 debug_info'
	control "the section is not compressed" prints ZSTD
	show_frames
	expect has_inlined_frames
}

# bats test_tags=ours
@test "without that file, the innermost line is left" {
	inlined -no-pie -gsplit-dwarf
	rm ./*.dwo
	show_frames
	expect same "$FRAMES" 'outer leaf.h:1'
}
