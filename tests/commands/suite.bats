#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # dollar signs for inner shells
# tests/run: what it counts as a pass, and what it prints.

load ../lib/common
load ../lib/project

setup() { once && isolate; }

# suite TOP [SETTING...]: its tests/run, outside this bats and outside CI.
suite() (
	PATH=${PATH//"$BATS_LIBEXEC:"/}
	unset "${!BATS_@}" CI SKIPS
	exec env "${@:2}" "$1/tests/run" 3>&-
)

# small_suite TEST-BODY...: a project in which tests/small.bats has those tests, and no skip is expected.
small_suite() {
	local body n=0
	project
	cp "$DATA/run" project/tests
	: >project/tests/expected-skips
	{
		echo 'load lib/fault'
		for body; do printf '%s "test %d" {\n%s\n}\n' @test $((++n)) "$body"; done
	} >project/tests/small.bats
	export TESTS=tests/small.bats
}

# expected BASES RUN FILE TEST REASON
expected() { (IFS=$'\t' && echo "$*") >project/tests/expected-skips; }

@test "a perf that crashes in perf record fails each test that records, and skips none" {
	message=$("$REPLAY" events user) || skip "this machine gives no user samples: $message"
	printf '#!/bin/bash\n[ "$1" != record ] || kill -SEGV $$\nexec %q "$@"\n' "$PERF" >perf
	chmod +x perf
	run -1 suite "$TOP" "PERF=$PWD/perf" TESTS=tests/faults/U7.bats
	[[ ${lines[-1]} =~ ^0\ passed,\ [1-9][0-9]*\ failed,\ 0\ skipped$ ]]
}

@test "a skip that is not expected is listed, and fails in CI" {
	small_suite 'expect true' 'needs no-such-tool'
	run -0 suite project
	has "$output" $'would fail with SKIPS=fail:\n#   tests/small.bats: test 2: no-such-tool is not installed\n'
	same "${lines[-1]}" '1 passed, 0 failed, 1 skipped'
	for setting in CI=true SKIPS=fail; do
		run -1 suite project $setting
		has "$output" 'not ok 2 test 2 # unexpected skip no-such-tool is not installed'
		same "${lines[-1]}" '1 passed, 1 failed, 0 skipped'
	done
}

@test "an entry excuses only its own test, base, run and reason" {
	small_suite 'expect true' 'skip why'
	expected "<=$BASE" plain tests/small.bats 'test 2' why
	run -0 suite project CI=true
	lacks "$output" expected-skips
	for entry in "<$BASE|any|tests/small.bats|test 2|why" 'all|sanitized|tests/*|*|why' 'all|any|tests/small.bats|test 2|other' \
		'all|any|tests/small.bats|test 1|why'; do
		IFS='|' read -r -a fields <<<"$entry"
		expected "${fields[@]}"
		run -1 suite project CI=true
		same "${lines[-1]}" '1 passed, 1 failed, 0 skipped'
	done
	has "$output" $'although tests/expected-skips lists them:\n#   tests/small.bats: test 1\n'
}

@test "an entry that names no test, or is no entry, is an error on every base" {
	small_suite 'expect true'
	expected '<3.0' any tests/small.bats 'test 9' why
	run -1 suite project
	same "$output" "error: tests/expected-skips, line 1: there is no test 'test 9' in tests/small.bats"
	expected all any tests/gone.bats '*' why
	run -1 suite project
	has "$output" 'in tests/gone.bats'
	expected all any tests/small.bats 'test 1'
	run -1 suite project
	has "$output" 'line 1: it needs bases, a run'
}

@test "a test asks the series for a patch, and stock perf for a feature" {
	small_suite 'needs_patch parse-kallsyms-by-lines' 'needs_patch parse-kallsyms' 'has_option report --stdio && built_with libelf'
	run -0 suite project PERF=/bin/true
	has "$output" 'ok 2 test 2 # skip the series for this base has no parse-kallsyms ('
	same "${lines[-1]}" '2 passed, 0 failed, 1 skipped'
}

@test "each test has its time" {
	small_suite 'sleep 1'
	run -0 suite project
	[[ ${lines[1]} =~ ^ok\ 1\ test\ 1\ #\ [1-9][0-9]*\.[0-9]\ s$ ]]
}
