#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Perl scripts get the corrected symbols too.

load lib/common

@test "M1: a Perl script sees the true names in a tracepoint's callchain" {
	[[ $("$PERF" version --build-options) =~ libperl:\ \[\ on ]] || skip "this perf has no Perl; build it with LIBPERL=1"
	printf '%s\n' 'event test:hit 2 7' 'sample 1 test:hit do_work+8 caller=filter_chain+8 caller=small_exit+8' >scenario
	"$REPLAY" stage --scenario scenario "$CASES/adjacent-modules.case" . >/dev/null
	cat >names.pl <<-'END'
		sub test::hit { print map { "$_->{sym}{name} $_->{dso}\n" } @{$_[7]} }
	END
	same "$("$PERF" script -s names.pl --kallsyms kallsyms | tail -n 2)" $'filter_chain [filter]\nsmall_exit [small]'
}
