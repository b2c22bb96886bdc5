# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# Recordings of another kernel than the one that runs.

# foreign LINE...: a recording of three kernel samples, with these lines in its layout.
foreign() {
	stage_lines "$@" 'map ffffffff81000000 ffffffff82000000 [kernel.kallsyms]_text' \
		'sym ffffffff81000000 T _text' 'func ffffffff81400000 100 work [kernel.kallsyms]'
}

# Any name but "work" would be this machine's, so it is not shown.
show_masked_names() {
	show "HOME=\$PWD perf script -F ip,sym,dso 2>/dev/null | sed -E '/ (work|.unknown.) /!s/[^ ]+ [(]/A_NAME_OF_THIS_HOST (/'"
	control "perf script shows no kernel sample" matches '[0-9a-f]{6} '
}

unnamed_with_one_warning() {
	run -0 --separate-stderr "$PERF" script -F ip,sym,dso
	same "$(awk '{ print $2, $3 }' <<<"$output" | uniq -c | xargs)" '3 [unknown] ([kernel.kallsyms])'
	same "$(grep -c -e --kallsyms <<<"$stderr")" 1
}

# vmlinux RELEASE [FILE]: a file with a symbol at the samples, for this machine's architecture.
vmlinux() {
	needs cc
	cc -nostdlib -static -Wl,-e,_text -o "${2:-vmlinux}" -x assembler - <<-END
		.globl _text
		_text: .fill 0x400000, 1, 0
		.type planted, %function
		planted: .fill 256, 1, 0
		.size planted, 256
		.section .rodata
		.asciz "Linux version %s"
		.asciz "Linux version $1 (builder)"
	END
}

# running SYMBOL: its address in the running kernel.
running() { echo $((0x$(grep -m 1 " [A-Za-z] $1\$" /proc/kallsyms | cut -d' ' -f1))); }

# The length of a map of the running kernel's text.
running_length() { echo $(($(running _etext) - $(running _text))); }
