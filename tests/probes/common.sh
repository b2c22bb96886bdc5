# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2030,SC2031 # a probe runs within run_probe's subshell
# What the probes of faults share. A probe is a function named after its fault. It runs in an
# empty folder with the perf under test first in PATH, and succeeds if the fault is absent.
# It judges what perf does, never the wording of our patches. What it prints is its evidence.

CASES=$DATA/cases
SCENARIOS=$DATA/scenarios

# run_probe FUNCTION FOLDER BIN: with the perf in BIN, and its evidence in FOLDER.txt. It returns 77 if the
# fault cannot be tested, and writes the reason to descriptor 4.
run_probe() (
	export PROBE_FOLDER=$2 STAGES=0
	export HOME=$PROBE_FOLDER PATH=$3:$PATH DEBUGINFOD_URLS='' PERF_PAGER=cat PERF_CONFIG=/dev/null
	# A leak is none of the faults, but would fail a sanitized perf.
	export LSAN_OPTIONS=detect_leaks=0
	unset PERF_BUILDID_DIR SYSFS_PATH
	ulimit -c 0
	mkdir "$PROBE_FOLDER" && cd "$PROBE_FOLDER" && "$1" >"$PROBE_FOLDER.txt" 2>&1 </dev/null
)

untestable() { echo "$*" >&4; exit 77; }
needs() { command -v "$1" >/dev/null || untestable "$1 is not installed"; }

# A sanitizer has its own allocator, and takes terabytes of address space.
is_sanitized() { grep -qa __asan_init "$(command -v perf)"; }

# show COMMAND: run that line of shell for at most LIMIT seconds, and print it with its
# output, which is left in OUT. The status is the command's, and 137 after a timeout.
show() {
	local status=0
	OUT=$(timeout -s KILL "${LIMIT:-15}" bash -c "$1; exit" 2>&1 </dev/null | tr -d '\0') || status=$?
	printf '$ %s\n' "$1"
	awk 'NF && !/^#/ && ++n <= 12 { gsub(/[[:space:]]+/, " "); print substr($0, 1, 150) }' <<<"$OUT"
	case $status in
	0) ;;
	137) echo "(killed after ${LIMIT:-15} s)" ;;
	*) echo "(exit status $status)" ;;
	esac
	return $status
}

# stage OPTION... LAYOUT: into a new folder, which becomes the current one.
stage() {
	local folder=$((++STAGES))
	cd "$PROBE_FOLDER" || exit 2
	OPTIONS=$("$REPLAY" stage --portable "$@" $folder | sed 's|=/proc/self/cwd/|=./|' | xargs) || exit 2
	cd $folder || exit 2
	export HOME=$PWD
	echo "\$ cd $([ $folder = 1 ] || echo ../)$folder"
}

# scenario NAME [SED-COMMAND]: by the route ROUTE, or else ko.
scenario() {
	stage --route "${ROUTE:-ko}" --scenario <(sed -e "${2:-}" -e 's/ SIZE$/ 1000/' "$SCENARIOS/$1.scenario") "$SCENARIOS/kernel.case"
}

# answers ROUTE CASE...: perf script names each sample as the case says.
answers() {
	local name status=0
	for name in "${@:2}"; do
		stage --route "$1" "$CASES/$name.case"
		show "HOME=\$PWD perf script -F ip,sym,dso $OPTIONS"
		"$REPLAY" score --timeout 15 --route "$1" perf "$CASES/$name.case" >.score 2>&1 || status=1
		grep -E '^# (wrong|unknown)' .score | sed 's/^# [a-z]*: /Expected: /; s/; perf says.*//'
		rm .score
	done
	return $status
}

# unless_present FAULT: this probe cannot see past that fault.
unless_present() {
	(PROBE_FOLDER=$(mktemp -d -p .. .XXXXXX) && PROBE_FOLDER=$(realpath "$PROBE_FOLDER") && "$1") >/dev/null ||
		untestable "$1 hides it"
}
