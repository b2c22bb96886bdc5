# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Proofs of the patches for perf mem on hybrid x86.

show-a-group-whose-leader-has-no-samples() { H1; }
leave-room-for-all-arguments-of-perf-record() { H3; }
dont-read-past-the-last-groups-description() { H4; }

# hybrid [LINE [SED-COMMAND]]: with that line too, and a group that perf report leaves whole.
hybrid() { scenario hybrid "s/init_task/jiffies/; s/mem-loads-aux/event=0x3,umask=0x82/; ${2:-}"$'\n'"\$a ${1:-#}"; }

LEADER='sample 1 cpu_core/event=0x3,umask=0x82/ datasym+50 data=workload_datasym_buf1'

give-each-entry-its-own-mem-info() {
	hybrid
	clean "perf report --mem-mode --stdio -s sym $OPTIONS"
}

take-a-reference-to-the-mem-info-of-a-copied-entry() {
	grep -q evlist__delete "$SOURCE/tools/perf/util/session.c" || untestable "this 5.10.y never frees the entries; later ones do"
	hybrid
	show "perf report --mem-mode --stdio -s sym $OPTIONS >/dev/null"
}

annotate-a-symbol-for-each-event() {
	hybrid "$LEADER"
	show "perf annotate --stdio $OPTIONS datasym | grep -c 'Source code'" && [ "$OUT" = 4 ]
}

fill-only-the-columns-that-a-line-has() {
	hybrid "$LEADER" '/^sample.*cpu_atom/d'
	show "perf annotate --stdio --no-group $OPTIONS datasym >/dev/null"
}

give-each-line-room-for-the-events-that-are-shown() {
	local key=sym branch=branch=datasym+8,datasym,5
	hybrid "$LEADER"
	# An old base keeps the lines only if it made them for the IPC column.
	[ "$BASE" = 7.3 ] || { key=symbol; hybrid "$LEADER $branch" "s/^sample.*/& $branch/"; }
	# With the source shown, the lines are kept from one event to the next.
	printf '[annotate]\nhide_src_code = false\nshow_nr_samples = true\n' >config
	needs valgrind
	in_terminal env PERF_CONFIG=config valgrind -q --undef-value-errors=no --log-file=log perf report -n -s $key
	see 'Available samples' >/dev/null || exit 2
	if [ "$key" = sym ]; then
		echo 'Annotate datasym for a lone event, and then for the group:'
		press Enter && see '[.] datasym' >/dev/null || exit 2
		annotate_it
		press Escape && see '[.] datasym' >/dev/null && press Escape && see 'Available samples' >/dev/null || exit 2
	else
		echo 'Annotate datasym for the group:'
	fi
	press Down Down Enter
	see 'anon group' >/dev/null || exit 2
	annotate_it
	sed -nE 's/^==[0-9]+== (Invalid .*)/\1/p' log | sed q
	on_screen '^ +[0-9]+ .*nop' | sed 's/ x / | /; q' | tee row
	[[ ! -s log && $(<row) =~ ^\ 1\ [0-9]+\  ]]
}

annotate_it() {
	press a
	within 20 shows_code >/dev/null
	! shows 'no source code' || press Space
	sleep 0.5
}

shows_code() { shows nop || shows 'no source code'; }

# dry_run TOPOLOGY: what perf mem would record there.
dry_run() {
	fake_machine "$1"
	LIMIT=30 show "SYSFS_PATH=\$PWD/sys ${CHECKER}perf mem record -v --dry-run true 2>&1 | grep -E 'calling|event'"
}

choose-memory-events-by-sysfs() {
	dry_run amd-ibs
	[[ $OUT == *'calling: '*ibs_op* ]]
}

record-on-the-pmus-that-have-memory-events() {
	dry_run atom-without-stores
	[[ $OUT == *'left out'*'calling: '*cpu_core/mem-stores* && $OUT != *cpu_atom/mem-stores* ]]
}

list-the-events-of-every-pmu() {
	fake_machine hybrid
	LIMIT=30 show "SYSFS_PATH=\$PWD/sys ${CHECKER}perf mem record -v -e list 2>&1 | grep stores"
	[[ $OUT == *cpu_core/mem-stores* && $OUT == *cpu_atom/mem-stores* ]]
}

find-the-data-symbol-in-a-report-of-any-width() {
	hybrid "$LEADER"
	source_tree linux
	fake_machine one-core
	sed -n '/^check_result()/,/^}/p' linux/tools/perf/tests/shell/test_data_symbol.sh >check.sh
	SYSFS_PATH=$PWD/sys show 'PERF_DATA=perf.data; . ./check.sh; check_result && echo Ok || echo FAILED' && [ "$OUT" = Ok ]
}
