#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symbols that are made only when they are needed. All inputs are reconstructed.
# Requires: lazy

load lib/fault
load lib/user

needs_lazy() { needs_patch let-a-dso-make-a-symbol-when-it-is-looked-up; }

# library COUNT LENGTH: lib.so has that many functions with names of that length, and the first 400 have a sample each.
# "wanted" lists their names.
library() {
	needs x86-64 cc
	awk -v count="$1" -v width="$2" 'BEGIN {
		for (i = 0; i < count; i++) {
			name = sprintf("f%0" width - 1 "d", i)
			printf ".type %s, @function; %s: .fill 16; .size %s, 16\n", name, name, name
			if (i < 400) print name >"wanted"
		}
	}' | link_asm lib.so -shared
	local places
	mapfile -t places <wanted
	sample_in lib.so "${places[@]}"
}

# made COMMAND: how many symbols that command of perf makes, apart from those of BPF records.
made() { show "perf --debug verbose=4 $1 2>&1 >/dev/null | grep -v ' bpf_' | grep -c ^symbol__new:"; }

@test "a sample makes its own function's symbol, and no other" {
	library 2000 8
	made 'script -F ip,sym'
	expect [ "$output" -ge 400 ]
	expect [ "$output" -lt 420 ]
	show "perf script -F ip,sym | awk '{ print \$2 }' | cmp - wanted"
	expect succeeded
}

@test "so does a sample in the kernel" {
	echo $'event cpu-clock 1 0\nsample 1 cpu-clock vfs_read+8' >scenario
	stage --scenario scenario "$LAYOUTS"/amd64-7.*.xz
	made "script -F ip,sym $OPTIONS"
	expect same "$output" 1
}

@test "perf's own test of pending symbols passes" {
	show 'perf test "Pending symbols"'
	expect succeeded
	expect matches ': Ok'
	expect not matches 'FAILED|: Skip'
}

@test "under kcore, a BPF program's line of kallsyms does not name what lies behind the program" {
	printf '%s\n' 'arch x86_64' 'kcore ffffffff81000000 ffffffff81002000' 'kcore ffffffffc0000000 ffffffffc0010000' \
		'map ffffffff81000000 ffffffff81001000 [kernel.kallsyms]_text' 'sym ffffffff81000000 T _text' \
		'sym ffffffff81000100 T work' 'sym ffffffff81001000 T _etext' \
		$'sym ffffffffc0000000 t bpf_prog_recorded\t[bpf]' $'sym ffffffffc0000100 t bpf_prog_other\t[bpf]' \
		'load ffffffffc0000000 10 bpf_prog_recorded' 'want ffffffff81000108 work *' \
		'want ffffffffc0000008 bpf_prog_recorded *' 'want ffffffffc0000020 [unknown] *' 'want ffffffffc0000108 bpf_prog_other *' >bpf.case
	stage --route kcore bpf.case
	show "perf script -F ip,sym $OPTIONS | awk '{ print \$2 }' | xargs"
	expect same "$output" 'work bpf_prog_recorded [unknown] bpf_prog_other'
}
