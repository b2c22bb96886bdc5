#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # names with a dollar sign must stay text
# The replay tool itself, and the corpus.

load ../lib/common

setup() { once && isolate; }

# fake_perf COMMAND
fake_perf() {
	printf '#!/bin/sh\n%s\n' "$1" >perf
	chmod +x perf
}

@test "unit tests" {
	run -0 "$TOP/build/unit"
	has "$output" 'fail:0'
}

@test "stock perf is scored with misses, and examples of them" {
	run -1 "$REPLAY" score "$STOCK" "$CASES/bpf-inside-module-map.case"
	has "$output" '# unknown: ffffffffc0120010 is bpf_prog_filter'
}

@test "a damaged layout is an error with file and line" {
	printf 'arch s390x\nmap 1 x y\n' >'bad $name'
	run -2 replay 'bad $name'
	has "$output" "bad \$name:2: the end 'x'"
	head -c 100000 "$LAYOUTS"/s390x-6.1.layout.xz >cut.xz
	run -2 replay cut.xz
	[[ $output =~ cut.xz:[0-9]+:\ the\ xz\ data\ is\ damaged ]]
}

@test "a perf that is missing, silent, crashes or hangs never passes" {
	run -2 "$REPLAY" score ./perf "$CASES/null-addresses.case"
	fake_perf true
	run -2 "$REPLAY" score ./perf "$CASES/null-addresses.case"
	fake_perf 'kill -SEGV $$'
	run -2 "$REPLAY" score ./perf "$CASES/null-addresses.case"
	has "$output" crashed
	fake_perf 'exec sleep 60'
	run -2 "$REPLAY" score --timeout 1 ./perf "$CASES/null-addresses.case"
	has "$output" 'did not finish'
}

@test "the corpus has ten kernels of 60 modules, with their origin, in under 20 MB" {
	local layout count=0
	for layout in "$LAYOUTS"/*.xz; do
		{ xzcat "$layout" || :; } | sed '/^sym /q' >start
		grep -q "^origin captured under QEMU from Debian's linux-.* [0-9]" start
		[ "$(grep -c '^module ' start)" -ge 60 ]
		count=$((count + 1))
	done
	[ "$count" -ge 10 ]
	[ "$(cat "$LAYOUTS"/* | wc -c)" -lt 20000000 ]
}

@test "the sweep finds a failure that only another build gets over" {
	cc -O0 -o frail "$SCENARIOS/frail.c"
	sed 's/return fputs("out of memory.*/;/' "$SCENARIOS/frail.c" | cc -w -O0 -o sturdy -x c -
	run -1 "$REPLAY" sweep --timeout 1 --stride 6 --seed 5 --stock ./sturdy -- ./frail
	has "$output" '0 no message, 1 where stock is whole'
}

@test "the sweep tells the outcomes apart, whatever TMPDIR is called" {
	cc -O0 -o frail "$SCENARIOS/frail.c"
	mkdir 'a b:c'
	TMPDIR="$PWD/a b:c" run -1 "$REPLAY" sweep --timeout 3 -- ./frail
	has "$output" '7 sites: 1 unharmed, 1 clear message, 1 crash, 1 hang, 1 wrong output, 1 false message, 1 no message'
}

@test "identify gives the build-id that readelf does, and refuses a script" {
	same "$("$REPLAY" identify "$STOCK" | cut -d' ' -f2)" "$(readelf -n "$STOCK" | sed -n 's/.*Build ID: //p')"
	fake_perf true
	run -2 "$REPLAY" identify perf
	has "$output" 'is not an ELF file'
}
