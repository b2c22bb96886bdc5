# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Messages, and long steps with a log under $BUILD.

note() { printf '%s\n' "$*" >&2; }

# step TITLE LOG COMMAND...: run COMMAND into build/log/LOG, with a sign of life.
step() {
	local title=$1 log=$BUILD/log/$2.log start=$SECONDS status=0 ticker
	shift 2
	mkdir -p "$BUILD/log"
	note "$title (log: ${log#"$TOP"/})"
	: >"$log"
	(
		# Waiting in read, on a pipe of its own, leaves no child to clean up.
		exec 9<> <(:)
		while ! read -r -t 20 -u 9 && kill -0 $$ 2>/dev/null; do
			note "  $((SECONDS - start)) s: $(tail -n 1 "$log" | tr -cd '[:print:]' | tail -c 70)"
		done
	) >/dev/null 3>&- &
	ticker=$!
	"$@" >>"$log" 2>&1 || status=$?
	kill "$ticker" 2>/dev/null || :
	wait "$ticker" 2>/dev/null || :
	[ "$status" = 0 ] || tail -n 15 "$log" >&2
	return "$status"
}
