# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# Driving perf in a real terminal, on a tmux server of the test's own.

# A socket's path must be short.
terminal() { (cd "$PRIVATE" && exec tmux -f /dev/null -S tmux "$@"); }

# tui COMMAND...: start it in a new terminal.
tui() {
	needs terminal
	stop_terminal
	echo "In a terminal:$(printf ' %q' "${@//$PRIVATE/.}")"
	# shellcheck disable=SC2016 # for the inner shells
	SESSION=$(TERM=xterm terminal new-session -dP -F '#{pane_pid}' -c "$PWD" -x 200 -y 50 bash -c \
		'trap : INT; bash -c "echo \$\$ >\"\$0/pid\"; exec \"\$@\"" "$0" "$@"; echo $? >"$0/status"; read -r' "$PRIVATE" "$@" 3>&- 4>&-)
}

stop_terminal() {
	[ -n "${SESSION:-}" ] || return 0
	[ ! -s "$PRIVATE/pid" ] || ended || kill -KILL "$(<"$PRIVATE/pid")" 2>/dev/null || :
	# The shell must not write its status after the next one has started.
	kill -KILL "$SESSION" 2>/dev/null || :
	terminal kill-server 2>/dev/null || :
	rm -f "$PRIVATE"/{status,pid,tmux}
	SESSION=''
}

stop_processes() {
	stop_terminal
	[ -z "${WORK_PID:-}" ] || kill "$WORK_PID" 2>/dev/null || :
}

screen() { terminal capture-pane -p; }

# on_screen PATTERN: print the lines of the terminal that match, without their frames.
on_screen() { screen | sed 's/[^[:print:]]//g; s/^ *x//; s/x *$//' | { grep -E -- "$1" || :; } | tr -s ' '; }

# One at a time, as a person would: the TUI reads ahead only within an escape sequence.
press() {
	local key
	for key; do
		terminal send-keys "$key"
		sleep 0.05
	done
}

# within SECONDS CHECK...: it comes to hold. Only the time in which the terminal's processes sleep or run counts,
# and not that in which they wait for a processor. So it returns 1 if perf is to blame, and 2 if it cannot tell.
within() {
	local start=$SECONDS turn=0 tenths=0 asleep ran=0 first=''
	until "${@:2}"; do
		# ps is costly, so one look stands for four turns.
		if ((++turn % 4 == 0)); then
			read -r asleep ran < <(ps -L -s "$SESSION" -o state=,times= | awk '/^[RD]/ { busy = 1 } { ran += $2 } END { print !busy, ran + 0 }')
			tenths=$((tenths + 4 * asleep)) first=${first:-$ran}
		fi
		if [ $((tenths / 10 + ran - first)) -gt "$1" ]; then
			screen | grep '[^ ]' | tr -s ' ' | head -n 20
			echo "this did not come to hold within $1 s: ${*:2}"
			return 1
		elif [ $((SECONDS - start)) -ge "$PATIENCE" ]; then
			echo "this machine is too busy to wait for: ${*:2}"
			return 2
		fi >&2
		sleep 0.1
	done
}

shows() { [[ $(screen) == *"$1"* ]]; }
see() { within 30 shows "$1"; }
# past_warnings CHECK...: the check, and a key for any warning that is in its way.
past_warnings() {
	! "$@" || return 0
	shows 'Press any key' || return 1
	on_screen '[a-z]{3} [a-z]{2}' | grep -v 'Press any key'
	press Space
	return 1
}

ended() { [ -s "$PRIVATE/status" ]; }
# A wide margin: the point is that it ends, and the benchmark says how soon.
ends() { within "${1:-10}" ended; }
exit_status() { cat "$PRIVATE/status"; }

# The TUI catches a crash, says so, and exits.
died() { ended && { [[ $(exit_status) == 13[2-9] ]] || shows 'Segmentation fault' || shows ' backtrace '; }; }

# expect_quit KEY [SECONDS]: that key ends it, with status 0.
expect_quit() {
	echo "Press $1."
	press "$1"
	expect ends "${2:-5}"
	echo "(exit status $(exit_status))"
	expect same "$(exit_status)" 0
}

# "SAMPLES SYMBOL" for each row, from either front end.
counts() { sed -nE 's/^[ +-]*([0-9.]+% +)+([0-9]+) +\[.\] ([^ ]+).*/\2 \3/p'; }

counts_are() { [ "$(screen | counts)" = "$1" ]; }

# agrees_with_stdio OPTION...: the TUI of perf report shows what --stdio does.
agrees_with_stdio() {
	see Overhead
	same "$(screen | counts)" "$("$PERF" report --stdio -g none "$@" | counts)"
	[ -n "$(screen | counts)" ]
}

# watch_process COMMAND...: start it as WORK_PID. The array "top" then holds the arguments of a perf top on it.
# It yields to the other tests, and gives 40 samples for each hundredth of a second that it runs.
watch_process() {
	nice -n 10 "$@" >/dev/null 2>&1 3>&- 4>&- &
	WORK_PID=$!
	top=(top -d 1 -c 250000 -e cpu-clock:u -p "$WORK_PID")
}

# A process that is busy in the function "spin".
spinning() {
	needs recording
	watch_process "$REPLAY" spin --timeout 900
}

# working [SIZE]: the program "work", with that size stated for its hottest function, "leaf".
working() {
	needs recording cc
	cc -g -O1 -S -o work.s "$SCENARIOS/work.c"
	[ -z "${1:-}" ] || sed -i "s/\.size\tleaf, .*/.size leaf, $1/" work.s
	cc -o work work.s
	watch_process ./work
}

# work_for TICKS: wait until WORK_PID has run for that many more hundredths of a second.
work_for() {
	local start=$SECONDS fields first=''
	while read -r -a fields <"/proc/$WORK_PID/stat" && [ $((fields[13] - ${first:=${fields[13]}})) -lt "$1" ]; do
		[ $((SECONDS - start)) -lt "$PATIENCE" ] || broken "this machine is too busy to run the watched process"
		sleep 0.1
	done
	kill -0 "$WORK_PID"
}

# An objdump for perf top that is silent for a long time, and writes its process id in "started".
slow_objdump() {
	printf '#!/bin/sh\necho $$ >started\nexec sleep 200\n' >objdump
	chmod +x objdump
	top+=(--objdump ./objdump)
}

# The terminal echoes, reads lines, sends SIGINT for Ctrl-C, and shows its usual screen and the cursor.
terminal_is_sane() {
	local modes
	modes=" $(stty -a -F "$(terminal display-message -p '#{pane_tty}')" | tr '\n;' '  ') "
	[[ $modes == *' intr = ^C '* && $modes == *' isig icanon '* && $modes == *' echo '* ]] &&
		[ "$(terminal display-message -p '#{alternate_on} #{cursor_flag}')" = '0 1' ]
}

# expect_stop C-c|TERM: that key or signal ends it, and leaves the terminal sane.
expect_stop() {
	if [ "$1" = TERM ]; then
		echo 'Send it SIGTERM.'
		kill -TERM "$(<"$PRIVATE/pid")"
	else
		echo "Press $1."
		press "$1"
	fi
	expect ends 5
	echo "(exit status $(exit_status))"
	expect not died
	expect within 2 terminal_is_sane
}
