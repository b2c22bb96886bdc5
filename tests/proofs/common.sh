# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A proof is a probe that is named after a patch: it fails just before that patch, and passes just after it.
# $PERF is an unoptimized build of PREFIX_BUILD, which is before/NAME or after/NAME.

# What lib/tui.bash needs of bats.
skip() { untestable "$@"; }
in_terminal() {
	needs tmux
	# shellcheck disable=SC2034
	BATS_TEST_TMPDIR=$PWD
	trap teardown EXIT
	echo "\$ $*"
	tui "$@"
}

# on_screen PATTERN: print the lines of the terminal that match, without their frames.
on_screen() { screen | sed 's/[^[:print:]]//g; s/^ *x//; s/x *$//' | grep -E -- "$1" | tr -s ' '; }

# quits: it ends, with status 0.
quits() {
	within "${LIMIT:-10}" test -s status >/dev/null || { echo "(still running after ${LIMIT:-10} s)"; return 1; }
	echo "(exit status $(<status))"
	[ "$(<status)" = 0 ]
}

# failing_in PATTERN [SITE]: from now on, perf lacks memory once, at SITE or at the first known site that matches.
failing_in() {
	local site=${2:-$(sites_in "$1" | sed -n 1p)}
	echo "With an allocation in $(grep -oE '\w+' <<<"$1" | sed -n 1p)() failing:"
	[ -n "$site" ] || echo "(perf makes no such allocation)"
	perf_with "FAIL_ALLOC_SITE='${site:-none}'"
}

# perf_with VARIABLE=VALUE: from now on, perf has the injector and that setting.
perf_with() {
	mkdir -p .bin
	printf '#!/bin/sh\nLD_PRELOAD=%q %s exec %q "$@"\n' "$INJECTOR" "$1" "$PERF" >.bin/perf
	chmod +x .bin/perf
	PATH=$PWD/.bin:$PATH
}

# find_sites COMMAND: into the file "sites".
find_sites() {
	rm -f sites
	perf_with FAIL_ALLOC_LOG=sites
	show "$1" >/dev/null
}

# starving PATTERN COMMAND: show it, with the first allocation that matches failing.
starving() {
	find_sites "$2"
	failing_in "$1"
	show "$2"
}

# survives PATTERN COMMAND: no allocation that matches makes it crash or hang by failing.
survives() {
	local site sites fatal=''
	find_sites "$2"
	mapfile -t sites < <(sites_in "$1")
	for site in "${sites[@]}"; do
		failing_in "$1" "$site" >/dev/null
		show "$2" >/dev/null
		[[ $? != 13[2-9] ]] || { fatal=$site; break; }
	done
	failing_in "$1" "$fatal"
	show "$2"
	[ -z "$fatal" ]
}

# says_so PATTERN COMMAND: it fails, and names memory.
says_so() { ! starving "$@" && [[ ${OUT,,} == *memory* ]]; }

# clean COMMAND: valgrind sees no bad access in it.
clean() {
	needs valgrind
	echo 's/0x[0-9A-F]+: //; s/ \([^(]*\)$//; s/^==[0-9]+== +//p' >.sed
	LIMIT=60 show "valgrind -q --undef-value-errors=no $1 2>&1 >/dev/null | sed -nEf .sed | head -n 3"
	[ -z "$OUT" ]
}

# frees FUNCTION COMMAND: nothing that it allocates under that function is left at exit.
frees() {
	needs valgrind
	# shellcheck disable=SC2016 # for awk
	echo '/ in loss record / { size = $2; gsub(",", "", size) } $4 == name { left += size; size = 0 }
		END { print left + 0, "bytes from " name "() are left at exit" }' >.awk
	LIMIT=60 show "valgrind --leak-check=full --show-leak-kinds=all $2 2>&1 >/dev/null | awk -v name=$1 -f .awk"
	[[ $OUT == '0 '* ]]
}

# with_work SCENARIO [SED-COMMAND]: one that samples the program "work".
with_work() {
	[ "$(uname -m)" = x86_64 ] || untestable "the scenario's program is x86-64 code"
	mkdir -p "$PROBE_FOLDER/$((STAGES + 1))"
	cc -g -O1 -no-pie -o "$PROBE_FOLDER/$((STAGES + 1))/work" "$SCENARIOS/work.c" || exit 2
	scenario "$@"
}

# busy: start the program "work", as WORK_PID.
busy() {
	perf record -e cpu-clock:u -o /dev/null true >/dev/null 2>&1 || untestable "perf record is not permitted here"
	cc -g -O1 -o work "$SCENARIOS/work.c" || exit 2
	nice ./work 4>&- &
	WORK_PID=$!
	trap 'kill $WORK_PID' EXIT
}

# source_tree FOLDER: the source that $PERF was built from.
source_tree() {
	local patch
	cp -al "$SOURCE" "$1" 2>/dev/null || cp -a "$SOURCE/." "$1"
	for patch in $(series_of "$BASE"); do
		[[ $PREFIX_BUILD != "before/$(basename "$patch" .patch)" ]] || break
		patch -d "$1" -p1 -F0 -s --no-backup-if-mismatch <"$PATCHES/$patch" || exit 2
		[[ $PREFIX_BUILD != "after/$(basename "$patch" .patch)" ]] || break
	done
}
