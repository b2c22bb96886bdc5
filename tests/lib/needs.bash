# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2153,SC2154
# What a test may require. Each skips it with the reason.

# needs WHAT...: a program's name, or one of the needs_* below without that prefix.
needs() {
	local what
	for what; do
		if declare -F "needs_${what//-/_}" >/dev/null; then "needs_${what//-/_}"; else needs_program "$what"; fi
	done
}

needs_program() { command -v "$1" >/dev/null || skip "$1 is not installed"; }

# A sanitizer has its own allocator, and takes terabytes of address space.
is_sanitized() { grep -qa __asan_init "$PERF"; }

is_big_endian() { [[ ${EXTENTS_EMULATOR:-$(uname -m)} =~ (s390x|ppc64)(-static)?$ ]]; }

# unless_emulated REASON
unless_emulated() { [ -z "${EXTENTS_EMULATOR:-}" ] || skip "this perf runs under $EXTENTS_EMULATOR, $1"; }

needs_x86_64() { [ "$(uname -m)" = x86_64 ] || skip "its programs and PMUs are those of x86-64, which this machine is not"; }

# perf can sample a process of our own.
needs_recording() {
	local message
	unless_emulated "which has no perf events"
	RECORDS_HERE=1
	message=$(perf record -N -e cpu-clock:u -o "$PRIVATE/trial.data" true 2>&1) ||
		skip "perf record does not work here: $(grep -v '^Error:$' <<<"$message" | grep -m 1 .)"
}

needs_kernel_symbols() {
	grep -q '^0*[1-9a-f]' /proc/kallsyms 2>/dev/null || skip "this machine's kernel addresses are hidden"
}

needs_strace() {
	needs_program strace
	strace -o /dev/null true || skip "strace is not permitted here"
}

# preloadable NAME: copy that library of tests/inject into the current folder.
preloadable() {
	local message
	unless_emulated "so a library of this machine cannot be loaded into it"
	[ "$(LD_SHOW_AUXV=1 "$PERF" version | grep -c ^AT_)" != 0 ] || skip "this perf is linked statically, so nothing can be loaded into it"
	cp "$INJECTORS/$1" .
	message=$(ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=./$1 "$PERF" version 2>&1 >/dev/null) || :
	[[ $message != *"$1"* ]] || skip "$1 cannot be loaded into this perf: ${message%%$'\n'*}"
}

# perf's allocations can be made to fail, with LD_PRELOAD=$INJECTOR.
needs_injection() {
	! is_sanitized || skip "a sanitized perf cannot be kept short of memory"
	INJECTOR=$PRIVATE/fail-alloc.so
	preloadable fail-alloc.so
	mv fail-alloc.so "$INJECTOR"
}

# $MEMCHECK before a command checks each of its accesses. valgrind also makes CPUID say Intel.
needs_memcheck() {
	local message
	[ ! -v MEMCHECK ] || return 0
	MEMCHECK=''
	! is_sanitized || return 0
	unless_emulated "where valgrind cannot check it"
	needs_program valgrind
	[ "$(LD_SHOW_AUXV=1 "$PERF" version | grep -c ^AT_)" != 0 ] || skip "this perf is linked statically, so valgrind cannot see its allocations"
	MEMCHECK='valgrind -q --undef-value-errors=no --error-exitcode=99 '
	message=$($MEMCHECK perf version 2>&1) ||
		skip "valgrind cannot run this perf: $(sed -E 's/^(==[0-9]+==|valgrind:) *//' <<<"$message" | grep -m 2 . | tr '\n' ' ')"
}

needs_terminal() {
	needs_program tmux
	needs_program ps
}

needs_tui() {
	needs_terminal
	[[ $("$PERF" version --build-options) =~ slang:\ \[\ on ]] || skip "this perf has no TUI"
}
