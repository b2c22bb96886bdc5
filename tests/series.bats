#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The perf test cases that the series adds or touches.

load lib/common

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
