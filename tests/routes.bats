#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The captured kernels, by every route. Every module and BPF function is probed,
# and a share of the core's; "make matrix" probes all of them in every view.

load lib/common

corpus() { replay --stride 100 "$@" "$LAYOUTS"/*.xz; }

@test "every function of s390x, armhf and amd64 resolves, core or module first" {
	replay --route kallsyms,modules-first "$LAYOUTS"/{s390x,armhf,amd64}-7.*.xz
}

@test "M1, M3: an older recorder's maps, and records and samples in any order" {
	corpus --route older-maps,shuffled
}

@test "K1: kallsyms in the build-id cache, from a file" {
	corpus --route cache
}

@test "K1: kallsyms in the build-id cache, from a pipe" {
	[[ $("$STOCK" record -h 2>&1) == *--buildid-mmap* ]] || skip "this base reads no build-id from a map's record"
	corpus --route pipe
}

@test "K2: kallsyms from another boot" {
	corpus --route other-boot,ko-other-boot
}

@test "K3: .ko files with kallsyms name all code and no hole, in every view" {
	run -0 corpus --route ko --view all
	same "$(awk -F '\t' '!/^#/ && $8' <<<"$output")" ''
}

@test "K3: .ko files alone give no wrong name, and name no hole" {
	run corpus --route ko-alone
	[ "$status" -le 1 ]
	same "$(awk -F '\t' '!/^#/ && ($5 || $8 || $6 * 10 > $4)' <<<"$output")" ''
}

@test "K3: .text need not be first, and what follows .plt is placed by kallsyms alone" {
	replay --route ko "$CASES/ko-text-not-first.case"
	run -1 replay --route ko-alone "$CASES/ko-text-not-first.case"
	has "$output" $'ko-alone\tscript\t6\t0\t3\t0\t0'
}

@test "K4: module samples keep their module under kcore" {
	local layout
	corpus --route kcore
	# The names would be right without kcore, too.
	for layout in "$CASES/s390-module.case" "$LAYOUTS"/{s390x,arm64}-7.*.xz; do
		# shellcheck disable=SC2046 # its words
		"$PERF" script -v -F ip,sym $("$REPLAY" stage --stride 1000 --route kcore "$layout" "${layout##*/}") \
			-i "${layout##*/}/perf.data" 2>&1 | grep 'Using .*/kcore for kernel'
	done
}

@test "vmlinux names the core, and kallsyms the modules beside it" {
	corpus --route vmlinux
}
