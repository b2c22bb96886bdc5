# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Recordings from tests/scenarios, in the current folder.

SCENARIOS=$TOP/tests/scenarios

# scenario NAME [ROUTE [EXTRA-LINE]]: perf then needs --kallsyms kallsyms, unless ROUTE is pipe.
# SIZE replaces that word, EDIT is a sed command, and KERNEL_CASE is another layout.
scenario() {
	[ "$(uname -m)" = x86_64 ] || skip "the scenario's programs are x86-64 code"
	! grep -qx 'program work' "$SCENARIOS/$1.scenario" || cc -g -O1 -o work "$SCENARIOS/work.c"
	{ cat "$SCENARIOS/$1.scenario"; echo "${3:-}"; } | sed "s/ SIZE\$/ ${SIZE:-1000}/; ${EDIT:-}" >scenario
	rm -f perf.data
	"$REPLAY" stage --route "${2:-ko}" --scenario scenario "${KERNEL_CASE:-$SCENARIOS/kernel.case}" . >/dev/null
}

# A sanitizer has its own allocator, and takes terabytes of address space.
is_sanitized() { grep -qa __asan_init "$PERF"; }
needs_malloc() { ! is_sanitized || skip "a sanitized perf cannot be kept short of memory"; }

# limited KIB COMMAND...: with that much address space, and for at most 20 s.
limited() { (is_sanitized || ulimit -v "$1"; exec timeout -s KILL 20 "${@:2}"); }

# The lines of a report that hold results.
rows() { grep -vE '^(#|$)' "$@"; }
