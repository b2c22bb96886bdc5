# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Proofs of the patches for perf top, on a process of our own.

top() { in_terminal perf top -F 200 -e cpu-clock:u -p "$WORK_PID" "$@"; }

dont-sleep-on-a-sample() {
	busy
	perf_with FAIL_ALLOC_LOG=sites
	top -d 1 >/dev/null
	see leaf >/dev/null || exit 2
	failing_in symbol__hists
	top -d 1
	# One failure marks the symbol, and so fails each of its samples.
	sleep 5
	echo 'After 5 s:'
	on_screen '^Samples|memory' | sed 's/ of event.*//'
	[[ $(screen) =~ Samples:\ ([0-9]{3}|[0-9]+K) ]]
}

pass-ctrl-c-on-to-the-display-thread() {
	busy
	top --stdio -d 60
	see PerfTop >/dev/null || exit 2
	echo 'Ctrl-C'
	press C-c
	LIMIT=5 quits
}

dont-miss-the-signal-to-quit() {
	busy
	cc -shared -fPIC -o slow-thread.so "$DATA/proofs/slow-thread.c" || exit 2
	echo 'With the processing thread held up before it takes the mutex:'
	INJECTOR=$PWD/slow-thread.so perf_with ''
	top --stdio -d 1
	within 10 test -e held-up >/dev/null || exit 2
	echo q
	press q
	LIMIT=8 quits
}

let-the-user-quit-during-a-long-disassembly() {
	busy
	printf '#!/bin/sh\necho $$ >started\nexec sleep 20\n' >slow-objdump
	chmod +x slow-objdump
	top -d 1 --objdump ./slow-objdump
	see leaf >/dev/null || exit 2
	echo 'a, and then q'
	press a
	within 10 test -s started >/dev/null || exit 2
	press q
	LIMIT=5 quits
}

warn-about-vmlinux-only-if-the-kernel-has-no-symbols() {
	perf record -e cpu-clock:k -o /dev/null true >/dev/null 2>&1 || untestable "kernel samples are not permitted here"
	timeout 30 sh -c 'echo $$ >reader; exec cat /dev/zero' >/dev/null 4>&- &
	within 5 test -s reader && WORK_PID=$(<reader)
	: >empty
	in_terminal perf top --stdio -d 1 -e cpu-clock:k -p "$WORK_PID" --vmlinux empty
	within 4 shows 'will not be resolved' >/dev/null
	on_screen "can't be used|will not be resolved"
}
