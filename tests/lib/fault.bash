# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# What a test of a perf binary loads. Documentation/testing.md describes the form.
#
# A test runs in an empty folder, with $PERF first in PATH as "perf". What it prints is its evidence.
# Only "expect" can find a fault. Any other failure means that the test could not be set up.
#
# A runner may set:
#   EXTENTS_EVIDENCE  a path: the tests' folders go under it, and their evidence in it with ".txt" added.
#                     Each test then reports "# outcome <tab> present|absent|moot|skipped|broken <tab> why".
#   EXTENTS_FIRST     beside EXTENTS_EVIDENCE, to leave out the tests after one that has found the fault
#   EXTENTS_EMULATOR  the program that $PERF, a script, runs the real binary under
#   EXTENTS_MISNAMES  if this perf misnames even a plain recording
#   EXTENTS_SERIES    the names of the patches that its base's series has
#   STOCK             the perf that is asked what the base can do
#   EXTENTS_CASES     a file. A test then goes on after an "expect" that does not hold, and adds a line for each:
#                     "TEST <tab> CALLERS <tab> held|failed <tab> WHY". Its last is "TEST <tab> end <tab> OUTCOME <tab> WHY".
#   KEEP_STEPS        beside EXTENTS_EVIDENCE, to keep what steps.bash describes

for part in common needs scenario sysfs memory tui steps; do
	# shellcheck disable=SC1090
	. "${BASH_SOURCE[0]%/*}/$part.bash"
done

# The seconds after which a wait is given up. That never counts as a fault, as the machine may be busy.
PATIENCE=180

setup() {
	# bats would trace each command of each helper, which takes longer than most tests. A failure names the test's own line.
	set +T
	PRIVATE=$BATS_TEST_TMPDIR FOLDERS=${EXTENTS_EVIDENCE:-$BATS_TEST_TMPDIR/work}
	OUTCOME='' WHY='' JUDGED='' OWN_FOLDERS=()
	exec >"$PRIVATE/evidence" 2>"$PRIVATE/errors"
	isolate
	unset MEMCHECK SESSION WORK_PID SIZE EDIT COUNT CPU LEAKS KERNEL_CASE WORK_FLAGS RECORDS_HERE
	ulimit -c 0
	# A leak is none of the faults.
	[ -z "${EXTENTS_EVIDENCE:-}" ] || LSAN_OPTIONS=detect_leaks=0
	mkdir -p bin "$FOLDERS"
	ln -s "$PERF" bin/perf
	ln -s "$REPLAY" bin/perf-replay
	PATH=$PRIVATE/bin:$PATH
	[ "$(command -v perf)" = "$PRIVATE/bin/perf" ] || broken "$PRIVATE/bin cannot be put in PATH"
	echo "Test: $BATS_TEST_DESCRIPTION"
	if [ -n "${EXTENTS_FIRST:-}" ] && grep -qsx 'Result: present' "$EXTENTS_EVIDENCE.txt"; then moot "an earlier test has found the fault"; fi
	begin_steps
	new_folder
	# shellcheck disable=SC2046 # its words
	needs $(sed -n 's/^# Requires: //p' "$BATS_TEST_FILENAME")
}

teardown() {
	local folder
	end_steps
	stop_processes
	# What was recorded on this machine is not evidence to hand on.
	[ -z "${RECORDS_HERE:-}" ] || for folder in "${OWN_FOLDERS[@]}"; do rm -rf "$folder"/{{perf,own,new}.data*,.debug}; done
	[ -z "${EXTENTS_EVIDENCE:-}" ] || report_outcome
	cat "$PRIVATE/evidence" "$PRIVATE/errors"
}

report_outcome() {
	if [ -n "$OUTCOME" ]; then
		:
	elif [ -n "${BATS_TEST_SKIPPED:-}" ]; then
		OUTCOME=skipped WHY=$BATS_TEST_SKIPPED
	elif [ -z "${BATS_TEST_COMPLETED:-}" ]; then
		OUTCOME=broken WHY=$(disk_trouble || grep . "$PRIVATE/errors" | tail -n 1)
		WHY="its set-up failed: ${WHY:-a step of \"$BATS_TEST_DESCRIPTION\" ended with status ${BATS_ERROR_STATUS:-1}}"
	elif [ -z "$JUDGED" ]; then
		OUTCOME=broken WHY="\"$BATS_TEST_DESCRIPTION\" judges nothing"
	elif WHY=$(disk_trouble); then
		OUTCOME=broken
	else
		OUTCOME=absent
	fi
	{ cat "$PRIVATE/evidence" && echo "Result: $OUTCOME${WHY:+: $WHY}" && echo; } >>"$EXTENTS_EVIDENCE.txt" ||
		OUTCOME=broken WHY=$(disk_trouble || echo "its evidence could not be written")
	note_case end "$OUTCOME" "$WHY"
	note_step outcome "$OUTCOME"
	printf '# outcome\t%s\t%s\n' "$OUTCOME" "${WHY//[$'\t\n']/ }" >&3
}

# note_case CALLERS RESULT TEXT
note_case() {
	[ -z "${EXTENTS_CASES:-}" ] || printf '%s\t%s\t%s\t%.200s\n' "$BATS_TEST_DESCRIPTION" "$1" "$2" "${3//[$'\t\n']/ }" >>"$EXTENTS_CASES"
}

# complaint CHECK...: what a check that failed has said of it, or else the check itself.
complaint() {
	local said
	said=$(sed '/^# layout/,+1d; s/^# //' "$PRIVATE/check" | tr -s '[:space:]' ' ')
	[[ $said && $1 != same ]] || said="this does not hold: $*"
	echo "${said//"$FOLDERS"/.}"
}

# Succeeds, and says why, if files cannot be written. perf's behaviour then shows nothing.
disk_trouble() {
	local message
	message=$(head -c 1M /dev/zero 2>&1 >"$PRIVATE/room") && { rm -f "$PRIVATE/room"; return 1; }
	rm -f "$PRIVATE/room"
	echo "files cannot be written in $PRIVATE${message:+: ${message##*: }}"
}

# The next numbered folder becomes the current one, and HOME.
new_folder() {
	local n=1
	while [ -e "$FOLDERS/$n" ]; do n=$((n + 1)); done
	mkdir "$FOLDERS/$n"
	cd "$FOLDERS/$n" || return
	HOME=$PWD OWN_FOLDERS+=("$PWD")
	if [ $n = 1 ]; then echo '$ cd 1'; else echo "\$ cd ../$n"; fi
}

# expect CHECK...: the fault is present, and the test ends, if that command returns 1.
# Any other failure means that it could not tell.
expect() {
	local result=0
	"$@" >"$PRIVATE/check" 2>&1 || result=$?
	JUDGED=1
	[ $result != 0 ] || { note_case "${BASH_LINENO[*]}" held ''; return; }
	cat "$PRIVATE/check" >&2 || :
	! WHY=$(disk_trouble) || broken "$WHY"
	[ $result = 1 ] || broken "it could not tell: $(tail -n 1 "$PRIVATE/check")"
	[ -z "${EXTENTS_MISNAMES:-}" ] || untestable "this perf misnames even a plain recording, so S4 hides it"
	[ -z "${EXTENTS_CASES:-}" ] || { note_case "${BASH_LINENO[*]}" failed "$(complaint "$@")"; return; }
	OUTCOME=present
	echo "The fault is present: this does not hold: ${*:1:4}" | cut -c-200 >&2
	return 1
}

# broken REASON: the test could not be set up. It fails, but finds no fault.
broken() {
	OUTCOME=broken WHY=$(disk_trouble || echo "$*")
	echo "$WHY" >&2
	exit 1
}

# moot REASON: a skip for a perf to which this test does not apply. The fault's other tests then decide.
moot() {
	OUTCOME=moot WHY=$*
	skip "$*"
}

# show COMMAND: run that line of shell, and print it with the start of its output and a sweep's totals. Like bats's
# "run", it sets output and status. Each process gets CPU seconds of processor time, and then ends with status 152.
# A leak fails a sanitized perf only with LEAKS=1.
show() {
	local start=$SECONDS limit=${CPU:-60}
	[ -z "${EXTENTS_EMULATOR:-}" ] || limit=$((limit * 3))
	before_step "$1"
	status=0
	output=$(
		set -o pipefail
		[ -n "${LEAKS:-}" ] || LSAN_OPTIONS=detect_leaks=0
		timeout -s KILL $PATIENCE bash -c "ulimit -St $limit; $1; exit" 2>&1 </dev/null 3>&- | tr -d '\0'
	) || status=$?
	printf '$ %s\n' "$1"
	awk 'NF && !/^#/ && ++n <= 12 || /^# [0-9]+ (sites|limits): / { gsub(/[[:space:]]+/, " "); print substr($0, 1, 150) }' <<<"$output"
	after_step
	[ $((SECONDS - start)) -lt $PATIENCE ] || broken "this did not end in $PATIENCE s: $1"
	case $status in
	0) ;;
	126 | 127) broken "this could not be run: $1: ${output##*$'\n'}" ;;
	137 | 143) broken "this was killed from outside: $1" ;;
	152) echo "(stopped after $limit s of processor time)" ;;
	153) broken "this met the limit on the size of files: $1" ;;
	*) echo "(exit status $status)" ;;
	esac
}

# control REASON CHECK...: what must hold of a healthy input, or else the test would show nothing.
control() { "${@:2}" >&2 || broken "$1"; }

# Checks of the last command that was shown.
succeeded() { [ "$status" = 0 ]; }
crashed() { [[ $status == 13[2-9] ]]; }
spun() { [ "$status" = 152 ]; }
failed() { ! succeeded && ! crashed && ! spun; }
prints() { has "$output" "$1"; }
# matches REGEX: the output as a whole. matches_line REGEX: one of its lines.
matches() { [[ $output =~ $1 ]]; }
matches_line() { grep -qE -- "$1" <<<"$output"; }

# not CHECK...: the opposite, if it can tell.
not() {
	local result=0
	"$@" || result=$?
	return $((result > 1 ? result : !result))
}
