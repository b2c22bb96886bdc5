# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2153,SC2154
# What a test may require. Each skips it with the reason. The machine, the series or stock perf is asked,
# so that the perf under test cannot excuse itself.

# needs WHAT...: a program's name, or one of the needs_* below without that prefix.
needs() {
	local what
	for what; do
		if declare -F "needs_${what//-/_}" >/dev/null; then "needs_${what//-/_}"; else needs_program "$what"; fi
	done
}

needs_program() { command -v "$1" >/dev/null || skip "$1 is not installed"; }

# has_patch NAME: the base's series has it. The name is the file's, without folder and suffix.
# A runner that knows no base sets no EXTENTS_SERIES, and every test then runs.
has_patch() { [[ ! -v EXTENTS_SERIES || " $EXTENTS_SERIES " == *" $1 "* ]]; }
needs_patch() { has_patch "$1" || skip "the series for this base has no $1"; }

# in_bases GUARD: for what truly depends on the version. It needs a checkout, so it is not for a test that validate runs.
# shellcheck disable=SC1091
in_bases() (. "$TOP/scripts/lib/bases.sh" && in_bases "$@")

# reference PERF-ARGUMENT...: run the perf that tells what this base and build can do. That is stock perf.
# validate has none, and takes a perf for what it says it is.
reference() { "${STOCK:-$PERF}" "$@"; }

# built_with REGEX: that library is on in the build options.
built_with() { [[ $(reference version --build-options) =~ \ ($1):\ \[\ on ]]; }

# has_option COMMAND OPTION
# shellcheck disable=SC2086 # its words
has_option() { [[ $(reference $1 -h 2>&1) == *"$2"* ]]; }

# untestable REASON: the perf under test does not get as far as what the test is about.
# That fails the suite. For validate and the proofs, it is a skip.
untestable() {
	[ -n "${EXTENTS_EVIDENCE:-}" ] || broken "$*"
	skip "$*"
}

# A sanitizer has its own allocator, and takes terabytes of address space.
is_sanitized() { grep -qa __asan_init "$PERF"; }

is_static() { [ "$(LD_SHOW_AUXV=1 reference version | grep -c ^AT_)" = 0 ]; }

is_big_endian() { [[ ${EXTENTS_EMULATOR:-$(uname -m)} =~ (s390x|ppc64)(-static)?$ ]]; }

# unless_emulated REASON
unless_emulated() { [ -z "${EXTENTS_EMULATOR:-}" ] || skip "this perf runs under $EXTENTS_EMULATOR, $1"; }

needs_x86_64() { [ "$(uname -m)" = x86_64 ] || skip "its programs and PMUs are those of x86-64, which this machine is not"; }

# can_sample user|kernel
can_sample() {
	local message result=0
	unless_emulated "which has no perf events"
	RECORDS_HERE=1
	message=$("$REPLAY" events "$1" 2>&1) || result=$?
	[ $result -le 1 ] || broken "perf-replay cannot ask for perf events: ${message%%$'\n'*}"
	[ $result = 0 ] || skip "this machine gives no $1 samples: $message"
}

# A process of our own can be sampled, and with the second also while it is in the kernel.
needs_recording() { can_sample user; }
needs_kernel_samples() { can_sample kernel; }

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
	! is_static || skip "this perf is linked statically, so nothing can be loaded into it"
	cp "$INJECTORS/$1" .
	message=$(ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=./$1 "$PERF" version 2>&1 >/dev/null) || :
	[[ $message != *"$1"* ]] || untestable "$1 cannot be loaded into this perf: ${message%%$'\n'*}"
}

# perf's allocations can be made to fail, with LD_PRELOAD=$INJECTOR.
needs_injection() {
	[ ! -f "$PRIVATE/fail-alloc.so" ] || return 0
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
	! is_static || skip "this perf is linked statically, so valgrind cannot see its allocations"
	MEMCHECK='valgrind -q --read-inline-info=no --undef-value-errors=no --error-exitcode=99 '
	# valgrind is slow to start, so one trial serves the file.
	[ ! -e "$BATS_FILE_TMPDIR/valgrind-works" ] || return 0
	message=$($MEMCHECK "${STOCK:-$PERF}" version 2>&1) ||
		skip "valgrind cannot run this perf: $(sed -E 's/^(==[0-9]+==|valgrind:) *//' <<<"$message" | grep -m 2 . | tr '\n' ' ')"
	: >"$BATS_FILE_TMPDIR/valgrind-works"
}

# For a test that runs valgrind in a way of its own.
needs_valgrind() {
	! is_sanitized || skip "valgrind cannot run a sanitized perf"
	needs_memcheck
}

needs_terminal() {
	needs_program tmux
	needs_program ps
}

needs_tui() {
	needs_terminal
	built_with libslang || skip "this perf has no TUI"
}
