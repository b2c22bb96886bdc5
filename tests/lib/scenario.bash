# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# Recordings from layouts and scenarios, and the names that perf gives their samples.

# A folder holds one recording.
fresh_folder() { [ ! -e perf.data ] || new_folder; }

# stage [OPTION...] LAYOUT: write perf.data and its route's files. OPTIONS then holds what perf needs to find them.
stage() {
	fresh_folder
	OPTIONS=$("$REPLAY" stage --portable "$@" .)
	OPTIONS=${OPTIONS//=\/proc\/self\/cwd\//=./}
	OPTIONS=${OPTIONS//$'\n'/ }
}

# stage_lines LINE...: the same, for a layout of those lines.
stage_lines() {
	fresh_folder
	printf '%s\n' "$@" >layout
	stage layout
}

# scenario NAME [ROUTE [EXTRA-LINE]]: stage one of tests/scenarios. SIZE replaces that word in it, EDIT is
# a sed command for it, KERNEL_CASE is another layout, and WORK_FLAGS is for compiling the program "work".
scenario() {
	fresh_folder
	{ cat "$SCENARIOS/$1.scenario"; echo "${3:-}"; } | sed "s/ SIZE\$/ ${SIZE:-1000}/; ${EDIT:-}" >scenario
	if grep -qx 'program work' scenario && ! grep -q '^function ' scenario; then
		needs x86-64 cc
		cc -g -O1 ${WORK_FLAGS:+"$WORK_FLAGS"} -o work "$SCENARIOS/work.c"
	fi
	# Only a scenario that samples the BPF program gets its record, which a perf with K8 may be unable to read.
	if grep -q bpf_prog scenario; then cat; else sed /bpf_prog/d; fi <"$SCENARIOS/kernel.case" >layout
	stage --route "${2:-ko}" --scenario scenario "${KERNEL_CASE:-layout}"
}

# The same, with the program at a fixed address.
fixed_scenario() { WORK_FLAGS=-no-pie scenario "$@"; }

# reads_whole ROUTE
reads_whole() { LSAN_OPTIONS=detect_leaks=0 perf script -i "$(if [ "$1" = pipe ]; then echo -; else echo perf.data; fi)" <perf.data >/dev/null; }

# damaged_sample NTH [ROUTE]: a recording in which that sample claims a callchain that is longer than itself.
# COUNT is how many are like the first.
damaged_sample() {
	local at
	EDIT="s/^sample 9 /sample ${COUNT:-9} /; /bpf_prog/d; /^program/a function leaf 100\\nfunction middle 100\\nfunction main 100" scenario calls "${2:-ko}"
	control "this perf cannot read the recording even before it is damaged" reads_whole "${2:-ko}"
	at=$(grep -obUaP '\x09\x00\x00\x00[\x01\x02]\x00.\x00\x01\x00{7}' perf.data | sed -n "$1s/:.*//p")
	[ -n "$at" ] || broken "the sample to damage was not found"
	printf '\377' | dd of=perf.data bs=1 seek=$((at + 49)) conv=notrunc status=none
}

# The module of sections.s, and samples in two of its sections.
sections() {
	needs x86-64 cc objdump
	stage "$SCENARIOS/sections.case"
	cc -c -g -o mod.ko "$SCENARIOS/sections.s"
}

# scores ROUTE LAYOUT: a check that perf names each sample as the layout says.
scores() {
	local result=0
	SCORE=$("$REPLAY" score --timeout "$PATIENCE" --route "$1" "$PERF" "$2" 2>&1) || result=$?
	echo "$SCORE"
	[[ $SCORE != *'perf crashed: '@(Killed|Terminated|File size)* && $SCORE != *'perf exited with 12'[67]* ]] || return 2
	[[ $SCORE != *@(perf crashed|perf exited with|does not hold each)* ]] || return 1
	return $result
}

# expect_names ROUTE CASE...: show perf's names for those of tests/cases, and expect them to be right.
expect_names() {
	local name
	for name in "${@:2}"; do
		stage --route "$1" "$CASES/$name.case"
		show "HOME=\$PWD perf script -F ip,sym,dso $OPTIONS"
		sed -n 's/^want /Expected: /p' "$CASES/$name.case"
		expect scores "$1" "$CASES/$name.case"
	done
}

# corpus OPTION...: replay the captured kernels. Every module and BPF function is probed, and a share of the core's.
corpus() {
	local layouts=("$LAYOUTS"/*.xz)
	if [ -n "${EXTENTS_SHARED:-}" ]; then
		# The first test of a run unpacks them for the others.
		# shellcheck disable=SC2016 # for the inner shell
		flock "$EXTENTS_SHARED" bash -ec 'cd "$0"; [ ! -e whole ] || exit 0
			for file; do xz -dc "$file" >"$(basename "$file" .xz)"; done; touch whole' "$EXTENTS_SHARED" "${layouts[@]}" || return 2
		layouts=("$EXTENTS_SHARED"/*.layout)
	fi
	replay --stride 100 "$@" "${layouts[@]}"
}

# within_memory KIB: the start of a command line that limits perf's address space, where that can be done.
within_memory() { is_sanitized || echo "ulimit -v $1; "; }
