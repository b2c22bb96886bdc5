#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # the wrappers' variables are their own
# make compare-stock finds each kind of difference that a wrapper around stock perf plants, and none without one.

load ../lib/common

setup() {
	once && isolate
	export OUT=$PWD/'kept $here' PERF=$PWD/perf STOCK
}

# plant LINE: the perf under test runs that line of bash, and then stock perf.
plant() {
	printf '#!/bin/bash\n%s\nexec "$STOCK" "$@"\n' "$1" >perf
	chmod +x perf
}

compare() { "$TOP/scripts/compare-stock" --quick "$@"; }

# The input is a small, reconstructed kernel.
compare_kernel() { compare "$@" kernel 0 "$CASES/two-modules.case"; }

@test "a perf that is stock's has no finding, and leaves no input behind" {
	plant :
	run -0 compare_kernel --limits
	has "$output" 'ok (7 commands'
	run -0 compare elf 1 "$REPLAY"
	has "$output" 'ok (12 commands'
	same "$(ls "$OUT")" ''
}

@test "a lost name is a finding, whose command shows it on the input that was kept" {
	plant '[ "$1" != script ] || { "$STOCK" "$@" | sed -E "s/ main\+0x[0-9a-f]+ / [unknown] /"; exit; }'
	run -1 compare elf 1 "$REPLAY"
	has "$output" 'is main; ours says [unknown] (code), stock main+0x'
	run -1 bash -c "$(sed -n 's/^    \$ //p' <<<"$output" | head -n 1)"
	has "$output" '[unknown]'
}

@test "a name that only ours has passes if the ELF table has it too, and not otherwise" {
	local options=(--quick --rules "$DATA/compare/rules" --keep)
	plant '[ "$1" != script ] || { "$STOCK" "$@" | sed -E "s/ main\+0x[0-9a-f]+ / [unknown] /"; exit; }'
	run -0 "$REPLAY" compare "${options[@]}" right "$PERF" "$STOCK" elf "$REPLAY"
	lacks "$output" ' 0 by the truth'
	sed 's/\[unknown\]/die+0x0/' perf >wrong
	chmod +x wrong
	run -1 "$REPLAY" compare "${options[@]}" misnamed "$PERF" ./wrong elf "$REPLAY"
	has "$output" 'is main; ours says die+0x0 (code), stock [unknown]'
}

@test "a message, an exit status and a crash are findings" {
	plant 'case $1 in
		report) echo beware >&2 ;;
		buildid-list) "$STOCK" "$@"; exit 3 ;;
		inject) kill -SEGV $$ ;;
	esac'
	run -1 compare_kernel
	has "$output" 'ours  err: beware'
	has "$output" 'ours  exit: 3'
	has "$output" "perf inject: ours ends with the signal 'Segmentation fault'"
}

@test "a rule passes only its own line, command and input, and needs a reason" {
	judge() { rm -rf kept && "$REPLAY" compare --quick --seed 0 --rules rules --keep kept "$STOCK" "$PERF" kernel "$CASES/two-modules.case"; }
	rule() { printf '%s\n' 'because it is a test' "$@" >rules; }
	plant '[ "$1" != buildid-list ] || echo beware >&2'
	rule 'command buildid-list' 'input kallsyms' 'ours err: be.*'
	run -0 judge
	has "$output" '1 by a rule'
	for change in 's/buildid-list/report/' 's/kallsyms/pipe/' 's/be\.\*/be/' 's/^ours/stock/' '$a if-stock exit: 1'; do
		rule 'command buildid-list' 'input kallsyms' 'ours err: be.*'
		sed -i "$change" rules
		run -1 judge
	done
	sed -i /^because/d rules
	run -2 judge
	has "$output" "rules:1: a rule needs 'because'"
}

@test "more memory is a finding, at its peak and under a limit" {
	plant '[ "$1" != buildid-list ] || dd if=/dev/zero of=/dev/null bs=40M count=1 status=none
		[ "$1" != script ] || [ "$(ulimit -v)" = unlimited ] || { echo out of memory >&2; exit 1; }'
	run -1 compare_kernel --limits
	has "$output" "times stock's peak memory"
	has "$output" 'perf script: stock is whole under ulimit -v'
}

@test "more CPU time is a finding, and waiting is none" {
	plant '[ "$1" != buildid-list ] || until [[ $(cut -d " " -f 14 /proc/$$/stat) -ge 40 ]]; do for i in {1..9999}; do :; done; done
		[ "$1" != script ] || sleep 0.5'
	run -1 compare_kernel
	has "$output" 'perf buildid-list: ours takes'
	lacks "$output" 'perf script: ours takes'
}

@test "bad settings, and a perf that cannot be judged, end with 2" {
	plant :
	SIZE=large run -2 "$TOP/scripts/compare-stock"
	SEED=-1 run -2 "$TOP/scripts/compare-stock"
	PERF=$PWD/missing run -2 "$TOP/scripts/compare-stock"
	run -2 compare elf 1 "$CASES/two-modules.case"
	has "$output" 'none of the 1 suits it'
	run -2 compare other 1
}
