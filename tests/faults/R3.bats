#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Module symbols are lost if kallsyms has spaces in place of tabs
# Harm: other
# Who: Anyone who gives --kallsyms a copy that was pasted from a terminal.
# Cause: perf finds a module's tag in kallsyms only behind a tab, and so takes the module's symbols for the core
# Cause: kernel's.
# Risk: The parsers of kallsyms and of /proc/modules change, for perf record, report, script, top, kvm and kallsyms. A
# Risk: mistake would show as a module that has no map in a recording, or as [unknown] for its samples.
# Bases: all
# Patch: take-any-blanks-before-a-modules-tag
# Patch: parse-a-copy-of-proc-modules-by-its-words

load ../lib/fault
load ../lib/kallsyms

# bats test_tags=proves:take-any-blanks-before-a-modules-tag
@test "spaces may stand for the tab before a module's name" {
	checked_clean
	expect_read expand
}

# bats test_tags=ours
@test "that, a NUL as the type, and no final newline are read in silence" {
	clean
	reads expand
	reads sed 's/ t disk_read/ \x00 disk_read/'
	reads head -c -1
}

# bats test_tags=ours
@test "a last line that may be cut short is told, and a cut tag names nothing" {
	clean
	{ grep -v second kallsyms; printf 'ffffffff81002000 t second'; } >form
	same "$(names form)" "$(<expected)"
	same "$(<messages)" 'form: the last line has no end, and may be cut short.'
	head -c -4 kallsyms >form
	same "$(names form)" "$(sed 's/disk_exit/[unknown]/' expected)"
	has "$(<messages)" 'cut short'
}

# bats test_tags=ours, proves:parse-a-copy-of-proc-modules-by-its-words
@test "a copy of /proc/modules may have the same forms" {
	needs recording
	printf '%s\n' 'ffffffff81000000 T _text' 'ffffffff81004000 T _etext' >kallsyms
	printf '%b' '\xef\xbb\xbfbom 4096 - - Live 0xffffffffc0000000 (OE)\r\n\n' \
		'user@box:~$ cat /proc/modules\n' '  spaced\t8192\t1\tbom,\tLive\t0XFFFFFFFFC0002000\n' \
		'last 4096 0 - Live 0xffffffffc0008000' >modules
	show 'perf kvm --guest --guestkallsyms=kallsyms --guestmodules=modules record -e cpu-clock:u -o perf.data true >/dev/null 2>&1'
	show "perf report -D | sed -nE 's/.*MMAP.* .0x(ffffffffc[0-9a-f]+).0x([0-9a-f]+).* (.[a-z]+.)\$/\\1 \\2 \\3/p'"
	expect same "$output" $'ffffffffc0000000 1000 [bom]\nffffffffc0002000 2000 [spaced]\nffffffffc0008000 1000 [last]'
}
