# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Proofs of the patches for errors, and for running out of memory.

exit-with-an-error-after-a-failure() { E1; }
blame-the-event-that-failed() { E2; }

# EFAULT is 14, and perf exits with its negative.
keep-the-errno-of-a-piped-or-compressed-event() {
	ROUTE=pipe damaged_sample
	show 'perf script -i - <perf.data >/dev/null 2>&1'
	[ $? = 242 ]
}

stop-at-an-error-while-a-full-queue-is-flushed() {
	COUNT=2000 damaged_sample
	printf '[report]\nqueue-size = 70000\n' >config
	PERF_CONFIG=$PWD/config show 'perf report --stdio >/dev/null 2>&1'
	[ $? = 242 ]
}

# ENOMEM is 12.
pass-enomem-up-from-a-sample() {
	with_work calls
	starving 'hist_entry__new' "perf annotate --stdio $OPTIONS leaf"
	[[ $? = 244 && $OUT != *skipping* ]]
}

# plain_run PATTERN [COMMAND]: a report on a small kernel survives a failure there.
plain_run() {
	with_work "${SCENARIO:-calls}"
	survives "$1" "${2:-perf report --stdio $OPTIONS} >/dev/null"
}

dont-copy-a-constant-mount-point() { plain_run fs__check_mounts; }
dont-free-a-session-twice() { SCENARIO=branches plain_run block_hist_zalloc 'perf diff -c cycles perf.data perf.data'; }
dont-free-an-entry-that-is-in-its-tree() { SCENARIO=huge plain_run hists__update_mem_stat 'perf report --stdio --mem-mode --no-branch-stack -F overhead,op,sym'; }
start-without-a-table-of-comms-if-need-be() { plain_run comm_strs__init; }
dont-allocate-the-cache-of-file-names() { plain_run fncache__init; }
check-the-copy-of-a-format() { plain_run perf_hpp_fmt__dup 'perf report --stdio --hierarchy'; }
look-up-idle-symbols-without-a-list() { plain_run 'strlist__new symbol__is_idle'; }
dont-use-a-thread-that-could-not-be-made() { plain_run 'thread__new|thread__init_maps'; }
clean-up-once-if-the-kernel-map-cannot-be-made() { plain_run '__machine__create_kernel_maps'; }
fail-a-session-whose-machine-could-not-be-made() { plain_run machine__init; }

dont-sort-by-a-freed-sessions-environment() {
	scenario huge
	clean 'perf diff -s local_ins_lat perf.data perf.data'
}

take-a-freed-column-off-the-sort-list() {
	stage "$CASES/null-addresses.case"
	survives __hpp_dimension__alloc_hpp "perf report --stdio $OPTIONS >/dev/null"
}

dont-decompress-without-a-stream() {
	ROUTE=pipe with_work calls '1i compressed'
	survives zstd_init 'perf script -i - <perf.data >/dev/null'
}

with_stacks() {
	busy
	perf record -q -e cpu-clock:u -F 100 --call-graph dwarf -p "$WORK_PID" sleep 1 || exit 2
	[ -n "$(perf script -F ip)" ] || untestable "the program got no sample"
}

# The injector would fail the array's first growth, for a DSO that is never read. The program is the third DSO.
dont-return-a-dso-that-is-in-no-list() {
	stage --scenario <(sed 's/ SIZE$/ 1000/' "$SCENARIOS/huge.scenario") "$CASES/ko-exit-text.case"
	cc -w -shared -fPIC -o no-growth.so -x c - <<-'END' || exit 2
		void *__libc_realloc(void *, long);
		void *realloc(void *old, long size)
		{
			static int failed;
			return old && size == 4 * sizeof(old) && !failed++ ? 0 : __libc_realloc(old, size);
		}
	END
	echo 'With the growth of the array to four DSOs failing:'
	INJECTOR=$PWD/no-growth.so perf_with ''
	show "perf script -F ip,insn $OPTIONS >/dev/null"
	[[ $? != 13[2-9] ]]
}

check-the-allocation-of-a-samples-registers() {
	with_stacks
	survives perf_sample__user_regs 'perf script >/dev/null'
}

check-the-allocation-of-the-unwinders-state() {
	with_stacks
	survives '^ (libdw__get_entries|zalloc libdw__get_entries)' 'perf script >/dev/null'
}

say-so-when-memory-runs-out() { says_so extract_argv0_path 'perf version'; }

never-succeed-after-running-out-of-memory() {
	scenario huge
	says_so 'perf_session__read_header' "perf script $OPTIONS"
}

note-a-lack-of-memory-for-symbols-maps-and-threads() {
	stage "$CASES/null-addresses.case"
	says_so symbol__new "perf script -F ip,sym $OPTIONS"
}

note-a-lack-of-memory-for-entries-callchains-and-lines() {
	stage "$CASES/null-addresses.case"
	says_so "^ hists__fprintf " "perf report --stdio -q $OPTIONS"
}
