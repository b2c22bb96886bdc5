# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# What every test starts with: a folder and a HOME of its own.

bats_require_minimum_version 1.8.0

# An installed copy has no checkout, and its runner says where the programs are.
DATA=$(cd "${BASH_SOURCE[0]%/*}/.." && pwd)
TOP=${DATA%/*}
REPLAY=${EXTENTS_REPLAY:-$TOP/build/perf-replay}
INJECTORS=${EXTENTS_INJECTORS:-$TOP/build}
CASES=$DATA/cases
LAYOUTS=$DATA/layouts
SCENARIOS=$DATA/scenarios
TREE=${TREE:-$TOP/linux}

isolate() {
	cd "$BATS_TEST_TMPDIR" || return
	export HOME=$BATS_TEST_TMPDIR DEBUGINFOD_URLS='' PERF_PAGER=cat PERF_CONFIG_NOSYSTEM=1 LC_ALL=C
	export LSAN_OPTIONS="suppressions='$DATA/lib/known-leaks':print_suppressions=0"
	unset PERF_CONFIG PERF_CONFIG_NOGLOBAL PERF_BUILDID_DIR XDG_CONFIG_HOME XDG_CACHE_HOME SYSFS_PATH
	# make passes this on, and perf reads it too.
	unset PREFIX
}

setup() { isolate; }

# For a copy of the scripts, which need not build its own.
lend_weave() { export WEAVER=$TOP/build/weave; }

# For the tests of our own commands. tests/run says which run this is, unless TESTS names the files.
once_per_base() { [ "${EXTENTS_RUN:-}" != sanitized ] || skip "it tests no code of perf, and make check runs it"; }
once() { [ -z "${EXTENTS_RUN:-}" ] || skip "it is the same for each perf, and make check runs it on the newest base"; }

# replay [OPTION...] LAYOUT...: every probe must be right.
replay() { "$REPLAY" score "$PERF" "$@"; }

# has TEXT PART, lacks TEXT PART
has() { [[ $1 == *"$2"* ]] || { printf 'expected "%s" in:\n%s\n' "$2" "$1"; return 1; }; }
lacks() { [[ $1 != *"$2"* ]] || { printf 'did not expect "%s" in:\n%s\n' "$2" "$1"; return 1; }; }

# same ACTUAL EXPECTED
same() { diff <(printf '%s\n' "$2") <(printf '%s\n' "$1"); }

# The lines of a report that hold results.
rows() { grep -vE '^(#|$)' "$@"; }

needs_tree() { [ -d "$TREE" ] || skip "it needs the patched source"; }

# perf_test NAME: it must run to its end and pass. No part may fail, and only one for s390 may be skipped.
perf_test() {
	local report numbers result=0
	# By number, as an older perf runs no part of a suite that is picked by its name.
	numbers=$("$PERF" test list 2>&1 | grep -iF -- "$1" | sed -n 's/^ *\([0-9]*\): .*/\1/p')
	# shellcheck disable=SC2086 # one argument each
	report=$("$PERF" test ${numbers:-"$1"} 2>&1) || result=$?
	# An old perf exits with 255 where it finds no shell tests, so only a crash counts.
	[[ $result != 13[2-9] ]] || { echo "perf test crashed: $report"; return 1; }
	has "$report" ': Ok' && lacks "$report" FAILED && lacks "$(grep -v ' on s390 *: Skip' <<<"$report")" ': Skip'
}
