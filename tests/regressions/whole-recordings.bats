#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Reading damaged recordings costs a whole one nothing, and a damaged one no more memory than a whole one.

load ../lib/fault
load ../lib/damage
load ../lib/old-pipe

# A reconstructed pipe of two samples, and then what the command prints.
pipe_with() {
	[ -e whole ] || { pipe_start && pipe_sample 2 0x1111 && pipe_sample 2 0x2222; } >whole
	{ cat whole && "$@"; } >perf.data
}

@test "text behind a whole pipe is no damage" {
	message='[ perf record: Captured and wrote 0.012 MB - ]'
	for text in ok $'done\n' "$message"$'\n' $'\e[1mgrün\e[0m\n' "$(yes "$message" | head -n 999)"; do
		pipe_with printf %s "$text"
		# perf inject reads through stdio, and perf script does not.
		for command in 'perf script -F ip' 'perf inject <perf.data | perf script -i - -F ip'; do
			show "set -o pipefail; $command"
			expect succeeded
			expect same "$(xargs <<<"$output")" '1111 2222'
		done
	done
}

@test "a record behind such text is lost, and perf says so" {
	text_and_sample() { echo '[ perf record: Woken up 1 times to write data ]' && pipe_sample 2 0x3333; }
	pipe_with text_and_sample
	show 'perf script -F ip'
	expect failed
	expect prints 'cut short'
	expect prints 2222
}

@test "an unfinished compressed file is read in the address space of the whole one" {
	needs zstd recording injection
	show "$RECORD -m 16 -z -o perf.data -- sh -c '$BUSY'"
	for ((limit = 40000; limit < 4000000; limit += limit / 2)); do
		show "set -o pipefail; ulimit -v $limit; perf script -F ip | wc -l || exit 1"
		! succeeded || break
	done
	control "the whole file cannot be read" succeeded
	samples=${output##*$'\n'}
	control "nothing was sampled" [ "$samples" -gt 0 ]
	unfinish perf.data
	show "ulimit -v $((limit + 1000)); perf script -F ip | wc -l"
	expect counted "$samples"
}
