#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A module's symbol with a long name is lost
# Harm: other
# Who: Anyone who profiles a module with very long function names.
# Cause: The parser counts a module's tag as part of the name, and cuts both to the longest name that it allows.
# Risk: Each command that reads kallsyms takes the new parser, among them perf record, report, script, top and
# Risk: kallsyms. A mistake would lose a line, whose samples would go to the function before it.
# Bases: all
# Patch: parse-kallsyms-by-lines

load ../lib/fault
load ../lib/kallsyms

# bats test_tags=proves:parse-kallsyms-by-lines
@test "the longest name is read, with a module's tag after it" {
	checked_clean
	new_folder
	clean "$LONGEST"
	expect_read cat
}

# bats test_tags=ours
@test "it is read in silence; an overlong line is told, and its code takes no neighbour's name" {
	clean "$LONGEST"
	reads cat
	new_folder
	clean
	for length in 600 200000; do
		{ grep -v second kallsyms; printf 'ffffffff81002000 t %0*d\n' $length 0; tail -n 1 kallsyms; } >form
		same "$(names form)" "$(sed 's/second/[unknown]/' expected)"
		same "$(<messages)" 'form: line 8 is too long, and is left out.'
	done
}
