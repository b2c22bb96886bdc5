# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Driving perf in a real terminal, on a tmux server of the test's own.

terminal() { tmux -f /dev/null -S "$BATS_TEST_TMPDIR/tmux" "$@"; }

# tui COMMAND...: when it ends, the file "status" holds its exit status.
tui() {
	"$PERF" version --build-options | grep -E 'slang: \[ on' >/dev/null || skip "this perf has no TUI"
	terminal kill-server 2>/dev/null || :
	rm -f status pid "$BATS_TEST_TMPDIR/tmux"
	# shellcheck disable=SC2016 # for the inner shells
	TERM=xterm terminal new-session -d -x 200 -y 50 bash -c \
		'trap : INT; bash -c "echo \$\$ >pid; exec \"\$@\"" - "$@"; echo $? >status; read -r' - "$@" 3>&-
}

screen() { terminal capture-pane -p; }

# One at a time, as a person would: the TUI reads ahead only within an escape sequence.
press() {
	local key
	for key; do
		terminal send-keys "$key"
		sleep 0.05
	done
}

# within SECONDS COMMAND...: it succeeds in that time.
within() {
	local end=$((${EPOCHREALTIME/./} + $1 * 1000000))
	until "${@:2}"; do
		[ "${EPOCHREALTIME/./}" -lt "$end" ] || { echo "not within $1 s: ${*:2}"; screen | grep "[^ ]" | tr -s " " | head -n 20; return 1; }
		sleep 0.05
	done
}

shows() { [[ $(screen) == *"$1"* ]]; }
see() { within 30 shows "$1"; }
# A wide margin: the point is that it ends, and the benchmark says how soon.
ends() { within 10 test -s status; }

teardown() {
	[ ! -s pid ] || [ -s status ] || kill -KILL "$(<pid)" 2>/dev/null || :
	[ -z "${WORK_PID:-}" ] || kill "$WORK_PID" 2>/dev/null || :
	terminal kill-server 2>/dev/null || :
}
