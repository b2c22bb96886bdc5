#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A blank line in kallsyms swallows the next
# Harm: other
# Who: Anyone who gives --kallsyms a copy that was edited or pasted together.
# Cause: The parser takes the file a character at a time. After a blank line it skips to the next end of a line, which
# Cause: is that of the good line behind it.
# Risk: Each command that reads kallsyms takes the new parser, among them perf record, report, script, top and
# Risk: kallsyms. A mistake would lose a line, whose samples would go to the function before it.
# Bases: all
# Patch: parse-kallsyms-by-lines

load ../lib/fault
load ../lib/kallsyms

# bats test_tags=proves:parse-kallsyms-by-lines
@test "a blank line costs no good one" {
	checked_clean
	expect_read 'sed /disk_read/G' 'sed G'
}

# bats test_tags=ours
@test "blank and bad lines are passed in silence" {
	clean
	reads sed G
	reads sed 'i ffffffff8100'
	reads sed 'i ffffffff81001004 T'
	reads sed 'i -- snip --'
}
