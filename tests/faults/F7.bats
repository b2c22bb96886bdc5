#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf diff shows a stripped file as one function, and perf annotate shows nothing of it
# Harm: other
# Who: Anyone who compares or annotates the profile of a stripped program.
# Cause: perf diff takes all entries without a symbol for equal, and perf annotate leaves them out.
# Risk: These patches reach perf diff and perf annotate, for code without a symbol.
# Risk: A mistake would show as two such functions in one row, or as another function's instructions.
# Bases: >6.12
# Unmended: <=6.12
# Requires: x86-64 cc objcopy objdump unnamed-diff libdw
# Patch: tell-functions-without-a-name-apart-in-perf-diff
# Patch: annotate-a-function-without-a-name

# The recordings are reconstructed.
load ../lib/fault
load ../lib/user

needs_unnamed_diff() { needs_patch tell-functions-without-a-name-apart-in-perf-diff; }

# stripped SAMPLE...: those samples in two functions, at 0x1000 and at 0x1200, that are then stripped.
stripped() {
	link_asm lib.so -shared <<<"first: $(framed 512); second: .cfi_startproc; hlt; $(code 63); .cfi_endproc"
	sample_in lib.so "$@"
	objcopy --strip-all lib.so
}

# bats test_tags=proves:tell-functions-without-a-name-apart-in-perf-diff
@test "perf diff shows a shift between two stripped functions" {
	stripped first+1 first+2 first+3 second+1
	mv perf.data before
	stripped first+8 second+2 second+3 second+4
	show 'perf diff before perf.data'
	expect matches_line '75.00% +-50.00% .* 0x0*1000'
	expect matches_line '25.00% +\+50.00% .* 0x0*1200'
}

# bats test_tags=ours
@test "perf diff does not pair the addresses of two builds" {
	# The two files get the same name, in two folders.
	for id in 1111 2222; do
		mkdir $id
		link_asm $id.lib.so -shared -Wl,--build-id=0x$id$id <<<"first: $(framed 64)"
		sample_in $id.lib.so first+1
		objcopy --strip-all $id.lib.so $id/lib.so
		LC_ALL=C sed "s|$id.lib|$id/lib|g" perf.data >$id.data
		rm perf.data
	done
	show 'perf diff 1111.data 2222.data'
	expect same "$(grep -c '0x0*1000' <<<"$output")" 2
}

# bats test_tags=proves:annotate-a-function-without-a-name
@test "perf annotate prints each stripped function, or the one that is asked for" {
	stripped first+1 first+2 second
	show 'perf annotate --stdio'
	expect matches_line '50.00 +: +1002: +nop'
	expect matches_line '100.00 +: +1200: +hlt'
	show "perf annotate --stdio \$(perf report --stdio -s sym | grep -o '0x0*1200')"
	expect prints hlt
	expect not prints 1002:
}
