#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A kallsyms with CRLF, indentation or compression gives no symbols and no message
# Cause: The parser trusts each column of the file. A carriage return becomes part of the name, so _text is not found,
# Cause: an indented line is lost, and compressed data is read as text.
# Risk: Each command that reads kallsyms takes the new parser, among them perf record, report, script, top and
# Risk: kallsyms. A mistake would show as [unknown] for kernel samples, or as a complaint about a good file.
# Bases: all
# Patch: accept-kallsyms-as-editors-and-mail-save-it
# Patch: unpack-a-compressed-kallsyms
# Patch: say-what-is-wrong-with-a-kallsyms

load ../lib/fault
load ../lib/kallsyms

# bats test_tags=proves:accept-kallsyms-as-editors-and-mail-save-it
@test "CRLF and indentation are read" {
	checked_clean
	expect_read "sed 's/\$/\\r/'" "sed 's/^/  /'"
}

read_or_named() { has_the_names || prints copy; }

# bats test_tags=proves:unpack-a-compressed-kallsyms
@test "gzip and xz are read, or a message names the file" {
	needs gzip xz
	checked_clean
	for filter in gzip xz; do
		show_form $filter
		expect read_or_named
	done
}

# bats test_tags=ours
@test "those, a BOM, upper-case hex, a prompt on top, (null) and any order are read in silence" {
	clean
	reads sed 's/$/\r/'
	reads sed '1d; 2s/^/\xef\xbb\xbf/'
	reads sed 's/^/ \t  /'
	reads sed -E 's/^[^ ]+/\U&/'
	reads sed '1i root@box:~# cat /proc/kallsyms'
	reads sed 's/^0000000000000000/          (null)/'
	reads sort -r
	reads sort -k3
	reads gzip
	reads xz
	reads sh -c '{ head -n 3 kallsyms | gzip; tail -n +4 kallsyms | gzip; }'
}

# bats test_tags=ours, proves:say-what-is-wrong-with-a-kallsyms
@test "a file of no use gets one message with its name and the cause" {
	clean
	show_form "sed -E 's/^[^ ]+/0000000000000000/'"
	expect prints kptr_restrict
	refuses kptr_restrict sed -E 's/^[^ ]+/0000000000000000/'
	refuses kptr_restrict sed -E 's/^[^ ]+/          (null)/'
	refuses empty true
	refuses binary head -c 100000 "$REPLAY"
	refuses UTF-16 iconv -t UTF-16
	refuses UTF-16 iconv -t UTF-16BE
	refuses 'cut short' sh -c 'gzip | head -c 60'
	refuses 'cut short' sh -c 'xz | head -c 60'
	refuses 'lacks _text' grep -v _text
	mkdir folder
	names folder
	has "$(<messages)" 'folder: no kernel symbols: Is a directory'
}

# packed_module COMMAND: perf reads a module that this makes from mod.ko.
packed_module() {
	needs x86-64 cc
	# perf-replay would drop the suffix, so it goes in afterwards, in place of a name as long.
	stage_lines "$(sed 's|/mod.ko|/packed.ko|' "$SCENARIOS/sections.case")"
	sed -i 's|packed\.ko|mod.ko.gz|' perf.data
	cc -c -o mod.ko "$SCENARIOS/sections.s"
	show "$1"
	CPU=3 show 'perf script -F ip,sym 2>/dev/null'
}

# bats test_tags=proof, proves:dont-spin-on-a-gzip-file-that-is-cut-short
@test "a gzip file that is cut short is given up" {
	packed_module 'gzip <mod.ko | head -c 100 >mod.ko.gz'
	expect succeeded
}

# bats test_tags=proof, proves:unpack-every-member-of-a-gzip-file
@test "every member of a gzip file is unpacked" {
	packed_module 'split -b 100 --filter=gzip mod.ko >mod.ko.gz'
	expect prints work
}
