#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # the backquotes are Markdown's
# The README's example is what the two perfs print.

load ../lib/common

setup() { once && isolate; }

@test "the README's before and after are perf's own output" {
	"$REPLAY" stage "$CASES/report-arm-modules.case" . >/dev/null
	report() { "$1" report --stdio -q -s dso,sym --kallsyms kallsyms | rows | sed 's/ *$//'; }
	same "$(echo Stock perf && report "$STOCK" && echo Patched perf && report "$PERF")" \
		"$(sed -n '/^```text$/,/^```$/{/^```/!p}' "$TOP/README.md")"
}
