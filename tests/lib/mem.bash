# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# perf mem on hybrid x86, with a fake sysfs and reconstructed recordings.

# topology NAME: from now on, perf sees that machine of tests/topologies.
topology() {
	needs x86-64
	fake_sysfs "$DATA/topologies/$1.topology"
}

# show_on TOPOLOGY PERF-ARGUMENTS: show perf on that machine, with a check of each access.
show_on() {
	needs memcheck
	[ ! -d sys ] || new_folder
	topology "$1"
	show "SYSFS_PATH=\$PWD/sys ${MEMCHECK}perf $2"
}

bad_access() { crashed || matches 'Invalid (read|write|free)|AddressSanitizer'; }

needs_hybrid() { needs_patch record-on-the-pmus-that-have-memory-events; }

# asks TOPOLOGY...: perf mem and perf c2c ask for exactly its events, and perf record can parse them.
asks() {
	local name tool
	needs memcheck
	for name; do
		topology "$name"
		for tool in mem c2c; do
			# shellcheck disable=SC2086 # its words
			run -0 ${MEMCHECK/value-errors=no/value-errors=yes} "$PERF" "$tool" record -v --dry-run true
			same "$(grep '^calling: ' <<<"$output" | tr ' ' '\n' | grep / | sort)" "$(printf %s "$ASKS" | sort)"
			same "$(sed -n 's/.*left out: //p' <<<"$output" | uniq)" "$LEFT_OUT"
		done
	done
}

# perf report splits a group whose leader is called mem-loads-aux. With this edit it leaves it whole.
BY_ENCODING='s/mem-loads-aux/event=0x3,umask=0x82/'
LEADER='sample 1 cpu_core/mem-loads-aux/ datasym+50 data=workload_datasym_buf1'

# small_hybrid [LINE [SED-COMMAND]]: over the scenarios' small kernel, with a group that is left whole.
small_hybrid() { EDIT="s/init_task/jiffies/; $BY_ENCODING; ${2:-}" scenario hybrid ko "${1:-}"; }

# hybrid [LINE]: over a captured kernel.
hybrid() {
	KERNEL_CASE=$(echo "$LAYOUTS"/amd64-7.*.xz) scenario hybrid kallsyms "${1:-}"
	# 5.10's perf mem wants memory events on this machine even to report.
	[[ $("$STOCK" mem -h 2>&1) != *'not supported'* ]] || topology one-core
}

hybrid_by_encoding() { EDIT=$BY_ENCODING hybrid "$@"; }

# "SAMPLES SYMBOL..." for each row, with a group's columns added up.
totals() {
	awk '/^[ +-]*[0-9.]+%/ { n = 0; names = ""
		for (i = 1; i <= NF; i++) if ($i ~ /^[0-9]+$/) n += $i; else if ($i ~ /^[a-z]/) names = names " " $i
		if (n) print n names }' | sort -n
}

# The captured kernel's kallsyms lists init_task as text, so perf prints no offset in it.
ROWS='2 datasym workload_datasym_buf1+0x0
3 datasym workload_datasym_buf1+0x38
5 datasym workload_datasym_buf1+0x38
7 vfs_read init_task
9 datasym workload_datasym_buf1+0x0'

counts_once() {
	local group
	for group in '' --group --no-group; do
		same "$("$PERF" mem report --stdio --kallsyms kallsyms -s sym,symbol_daddr $group | totals)" "$ROWS"
		same "$("$PERF" report --stdio --kallsyms kallsyms -n -s sym $group | totals)" "$(cut -d' ' -f1,2 <<<"$ROWS")"
	done
}
