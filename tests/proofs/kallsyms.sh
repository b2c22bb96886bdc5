# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Proofs of the patches for reading kallsyms and /proc/modules.

parse-kallsyms-by-lines-in-the-forms-that-people-send() { R1 && R2 && R3 && R4; }
unpack-a-compressed-kallsyms() { reads gzip && reads xz; }
read-proc-kallsyms-once() { R5; }

# packed_module COMMAND: perf reads a module that this makes from mod.ko.
packed_module() {
	# perf-replay would drop the suffix, so it goes in afterwards, in place of a name as long.
	sed 's|/mod.ko|/packed.ko|' "$SCENARIOS/sections.case" >.layout
	stage .layout
	sed -i 's|packed\.ko|mod.ko.gz|' perf.data
	cc -c -o mod.ko "$SCENARIOS/sections.s" || untestable "the module is x86-64 code"
	echo "\$ $1"
	bash -c "$1"
	LIMIT=5 show 'perf script -F ip,sym 2>/dev/null'
}

dont-spin-on-a-gzip-file-that-is-cut-short() { packed_module 'gzip <mod.ko | head -c 100 >mod.ko.gz'; }

unpack-every-member-of-a-gzip-file() {
	packed_module 'split -b 100 --filter=gzip mod.ko >mod.ko.gz' && [[ $OUT == *work* ]]
}

take-the-relocation-from-the-same-pass() {
	stage "$CASES/null-addresses.case"
	show 'perf script -F ip,sym --kallsyms <(cat kallsyms)' && [[ $OUT == *do_work ]]
}

say-what-is-wrong-with-a-kallsyms() {
	stage "$CASES/null-addresses.case"
	sed -E 's/^[^ ]+/0000000000000000/' kallsyms >zeros
	show 'perf script -F ip,sym --kallsyms zeros' && [[ $OUT == *kptr_restrict* ]]
}

parse-a-copy-of-proc-modules-by-its-words() {
	printf '%s\n' 'ffffffff81000000 T _text' 'ffffffff81004000 T _etext' >kallsyms
	printf 'last 4096 0 - Live 0xffffffffc0008000' >modules
	perf kvm --guest --guestkallsyms=kallsyms --guestmodules=modules record -e cpu-clock:u -o perf.data true >/dev/null 2>&1 ||
		untestable "perf record is not permitted here"
	show "perf report -D | grep -o '.0x[0-9a-f]*(.*last.'" && [[ $OUT == *0xffffffffc0008000* ]]
}
