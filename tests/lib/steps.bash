# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# What a test showed, kept so that a stranger can do it again. scripts/lib/sru-plan.sh makes a test plan of it.
#
# With KEEP_STEPS, each test has a numbered folder in $EXTENTS_EVIDENCE.steps, which holds:
#   name, outcome  the test's description, and what it found
#   steps          a line for each step: "enter N", "try COMMAND" or "remark TEXT"
#   N/             the files as they were before the commands that follow "enter N"
#   said           what each command printed, and then "exit status N"
#   whole          if the commands alone cannot repeat the test

begin_steps() {
	STEPS='' STEP_FILES='' STEP_FOLDERS=0 STEP_OFFSET=0
	[[ ${KEEP_STEPS:-} && ${EXTENTS_EVIDENCE:-} ]] || return 0
	STEPS=$EXTENTS_EVIDENCE.steps/$BATS_TEST_NUMBER
	mkdir -p "$STEPS"
	note_step name "$BATS_TEST_DESCRIPTION"
}

# note_step FILE LINE
note_step() { [ -z "${STEPS:-}" ] || printf '%s\n' "$2" >>"$STEPS/$1"; }

files_here() { find "$PWD" -printf '%p %s %C@\n'; }

# The evidence since the last command tells the right answers, and how a file was made.
note_remarks() {
	tail -c "+$((STEP_OFFSET + 1))" "$PRIVATE/evidence" |
		sed -n '/^\$ cd /d; s/^Expected: /remark Expected: /p; s/^\$ /remark Prepared with: /p' >>"$STEPS/steps"
}

# before_step COMMAND
before_step() {
	[ -n "${STEPS:-}" ] || return 0
	note_remarks
	if [ "$(files_here)" != "$STEP_FILES" ]; then
		cp -a . "$STEPS/$((++STEP_FOLDERS))"
		# What was recorded on this machine is not to be handed on.
		[ -z "${RECORDS_HERE:-}" ] || rm -rf "$STEPS/$STEP_FOLDERS"/{{perf,own,new}.data*,.debug}
		note_step steps "enter $STEP_FOLDERS"
	fi
	[[ $1 != *@("$DATA"|"$INJECTORS"|"$REPLAY"|"$PERF"|$'\n')* ]] || note_step whole ''
	note_step steps "try ${CPU:+ulimit -St $CPU; }$1"
}

after_step() {
	[ -n "${STEPS:-}" ] || return 0
	note_step said "$output"$'\n'"exit status $status"
	STEP_FILES=$(files_here) STEP_OFFSET=$(stat -c %s "$PRIVATE/evidence")
}

end_steps() {
	[ -n "${STEPS:-}" ] || return 0
	note_remarks
	[[ -z ${SESSION:-}${WORK_PID:-} && -L $PRIVATE/bin/perf ]] || note_step whole ''
}
