#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The build, and the perf test cases that the series adds or touches.

load lib/fault
load lib/proof

@test "perf version shows the base, and that it is patched" {
	[[ $("$PERF" version) == "perf version $BASE."*+extents ]]
}

@test "perf test: kernel extents" {
	perf_test 'Kernel extents'
}

@test "perf test: properties of random layouts" {
	perf_test 'Random kernel layouts'
}

@test "perf test: upstream's tests of symbols and maps" {
	local name
	perf_test 'maps'
	# Old bases lack these.
	for name in Symbols 'split kallsyms'; do
		[[ $("$STOCK" test list 2>&1) != *": $name"* ]] || perf_test "$name"
	done
}

@test "perf test: the shell test of overlapping maps" {
	needs_tree
	cd "$TREE"
	PATH=${PERF%/*}:$PATH perf_test 'overlapping kernel maps'
}

@test "perf test: errors in a session" {
	perf_test 'Session errors'
}

# bats test_tags=ours, proves:dont-describe-a-shell-test-by-its-licence
@test "a shell test is not described by its licence" {
	mkdir -p tests/shell
	printf '%s\n' '#!/bin/sh' '# SPDX-License-Identifier: GPL-2.0' '# A test of ours' >tests/shell/ours.sh
	chmod +x tests/shell/ours.sh
	show 'perf test list 2>&1 | grep -E "SPDX|of ours"'
	expect matches_line 'A test of ours$'
}

# bats test_tags=proof, proves:use-rust-only-if-ar-can-archive-its-output
@test "the build does not promise Rust where ar then fails on perf's workload" {
	needs rustc
	source_tree linux
	rustc --crate-type staticlib -o lib.a linux/tools/perf/tests/workloads/code_with_type.rs
	ld -r -o workload.o --whole-archive lib.a
	show 'ar rcs libperf-test.a workload.o'
	! succeeded || skip "this machine's ar can archive Rust's output"
	show 'make -s -C linux/tools/build/feature test-rust.bin 2>/dev/null && echo rust: on || echo rust: OFF'
	expect matches 'OFF$'
}
