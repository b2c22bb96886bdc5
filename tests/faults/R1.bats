#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A kallsyms with CRLF, indentation or compression gives no symbols and no message
# Harm: other
# Who: Anyone who gives --kallsyms a copy that went through mail, an editor or a compressor.
# Cause: The parser trusts each column of the file. A carriage return becomes part of the name, so _text is not found,
# Cause: an indented line is lost, and compressed data is read as text.
# Risk: Each command that reads kallsyms takes the new parser, among them perf record, report, script, top and
# Risk: kallsyms. A mistake would show as [unknown] for kernel samples, or as a complaint about a good file.
# Bases: all
# Patch: accept-kallsyms-as-editors-and-mail-save-it
# Patch: unpack-a-compressed-kallsyms
# Patch: say-what-is-wrong-with-a-kallsyms
# Patch: record-a-guest-by-a-compressed-kallsyms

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
