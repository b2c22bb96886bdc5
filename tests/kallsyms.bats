#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # bats sets stderr
# kallsyms and /proc/modules as people hand them over.

load lib/common

LONGEST=$(printf 'n%.0s' {1..511})

# The clean file is left in "kallsyms", and what perf must print in "expected".
clean() {
	cat >layout <<-END
		arch x86_64
		map ffffffff81000000 ffffffff81004000 [kernel.kallsyms]_text
		map ffffffffc0000000 ffffffffc0002000 [disk]
		sym 0000000000000000 A fixed_percpu_data
		sym ffffffff81000000 T _text
		sym ffffffff8100a000 T _etext
		sym ffffffff81001000 T first
		sym ffffffff81002000 t second
		sym ffffffffc0000100 t ${1:-disk_write}	[disk]
		sym ffffffffc0000000 t disk_read	[disk]
		sym ffffffffc0000200 t disk_exit	[disk]
		want ffffffff81001008 first [kernel.kallsyms]
		want ffffffff81002008 second [kernel.kallsyms]
		want ffffffffc0000008 disk_read [disk]
		want ffffffffc0000108 ${1:-disk_write} [disk]
		want ffffffffc0000208 disk_exit [disk]
	END
	"$REPLAY" stage layout . >/dev/null
	awk '$1 == "want" { print $3, "(" $4 ")" }' layout >expected
}

names() { timeout 20 "$PERF" script -F ip,sym,dso --kallsyms "$1" 2>messages | awk '{ print $2, $3 }'; }

# reads FILTER...: the file that it makes of the clean one gives the same names, and no message.
reads() {
	"$@" <kallsyms >form
	same "$(names form)" "$(<expected)"
	same "$(<messages)" ''
}

# refuses CAUSE FILTER...: one message with the file's name and the cause, and no wrong name.
refuses() {
	"${@:2}" <kallsyms >'odd %s file'
	same "$(names 'odd %s file' | cut -d' ' -f1 | uniq)" '[unknown]'
	same "$(wc -l <messages)" 1
	has "$(<messages)" 'odd %s file: '
	has "$(<messages)" "$1"
}

@test "R1: CRLF, a BOM, indentation, upper-case hex, a prompt on top, (null) and any order" {
	clean
	reads sed 's/$/\r/'
	reads sed '1d; 2s/^/\xef\xbb\xbf/'
	reads sed 's/^/ \t  /'
	reads sed -E 's/^[^ ]+/\U&/'
	reads sed '1i root@box:~# cat /proc/kallsyms'
	reads sed 's/^0000000000000000/          (null)/'
	reads sort -r
	reads sort -k3
}

@test "R1: gzip and xz" {
	clean
	reads gzip
	reads xz
	reads sh -c '{ head -n 3 kallsyms | gzip; tail -n +4 kallsyms | gzip; }'
}

@test "R1: a file of no use gets one message with its name and the cause" {
	clean
	refuses kptr_restrict sed -E 's/^[^ ]+/0000000000000000/'
	refuses kptr_restrict sed -E 's/^[^ ]+/          (null)/'
	refuses empty true
	refuses binary head -c 100000 "$REPLAY"
	refuses UTF-16 iconv -t UTF-16
	refuses UTF-16 iconv -t UTF-16BE
	refuses 'cut short' sh -c 'gzip | head -c 60'
	refuses 'cut short' sh -c 'xz | head -c 60'
	refuses 'lacks _text' grep -v _text
}

@test "R1: a read error is named" {
	clean
	mkdir folder
	names folder
	has "$(<messages)" 'folder: no kernel symbols: Is a directory'
}

@test "R2: a blank or bad line costs no good one" {
	clean
	reads sed G
	reads sed 'i ffffffff8100'
	reads sed 'i ffffffff81001004 T'
	reads sed 'i -- snip --'
}

@test "R3: spaces for the tab, a NUL as the type, and no final newline" {
	clean
	reads expand
	reads sed 's/ t disk_read/ \x00 disk_read/'
	reads head -c -1
}

@test "R3: a last line that may be cut short is told, and a cut tag names nothing" {
	clean
	{ grep -v second kallsyms; printf 'ffffffff81002000 t second'; } >form
	same "$(names form)" "$(<expected)"
	same "$(<messages)" 'form: the last line has no end, and may be cut short.'
	head -c -4 kallsyms >form
	same "$(names form)" "$(sed 's/disk_exit/[unknown]/' expected)"
	has "$(<messages)" 'cut short'
}

@test "R4: the longest name, with a module's tag after it" {
	clean "$LONGEST"
	reads cat
}

@test "R4: an overlong line is told, and its code takes no neighbour's name" {
	clean
	for length in 600 200000; do
		{ grep -v second kallsyms; printf 'ffffffff81002000 t %0*d\n' $length 0; tail -n 1 kallsyms; } >form
		same "$(names form)" "$(sed 's/second/[unknown]/' expected)"
		same "$(<messages)" 'form: line 8 is too long, and is left out.'
	done
}

@test "R5: a report reads the file once, so it may be a pipe" {
	clean
	same "$(names <(cat kallsyms))" "$(<expected)"
}

@test "R5: perf record and perf kallsyms open /proc/kallsyms once" {
	command -v strace >/dev/null || skip "strace is not installed"
	"$PERF" kallsyms schedule >/dev/null 2>&1 || skip "/proc/kallsyms is restricted here"
	strace -o /dev/null true || skip "strace is not permitted here"
	export ASAN_OPTIONS=detect_leaks=0
	for command in 'kallsyms schedule' 'record -q -N -e cpu-clock:u true'; do
		# shellcheck disable=SC2086 # its words
		strace -o calls -e trace=openat "$PERF" $command >/dev/null || skip "perf $command is not permitted here"
		same "$(grep -c '"/proc/kallsyms"' calls)" 1
	done
}

@test "perf record needs no file larger than its output" {
	"$PERF" record -q -N -e cpu-clock:u true || skip "perf record is not permitted here"
	(ulimit -f 1024; "$PERF" record -q -N -e cpu-clock:u true)
}

@test "R3: the forms of /proc/modules" {
	printf '%s\n' 'ffffffff81000000 T _text' 'ffffffff81004000 T _etext' >kallsyms
	printf '%b' '\xef\xbb\xbfbom 4096 - - Live 0xffffffffc0000000 (OE)\r\n\n' \
		'user@box:~$ cat /proc/modules\n' '  spaced\t8192\t1\tbom,\tLive\t0XFFFFFFFFC0002000\n' \
		'last 4096 0 - Live 0xffffffffc0008000' >modules
	"$PERF" kvm --guest --guestkallsyms=kallsyms --guestmodules=modules \
		record -e cpu-clock:u -o perf.data true >/dev/null 2>&1 || skip "perf record is not permitted here"
	same "$("$PERF" report -D -i perf.data | sed -nE 's/.*MMAP.* \[0x(ffffffffc[0-9a-f]+)\(0x([0-9a-f]+)\).* (\[[a-z]+\])$/\1 \2 \3/p')" \
		$'ffffffffc0000000 1000 [bom]\nffffffffc0002000 2000 [spaced]\nffffffffc0008000 1000 [last]'
}

@test "the layout reader takes the same forms" {
	clean "$LONGEST"
	{ printf '\xef\xbb\xbf'; expand layout |
		sed -E 's/ t disk_read/ \x00 disk_read/; s/^sym 0+ /sym (null) /; s/^sym [^ ]+/sym \U&/; s/SYM //; s/^/  /; s/$/\r\n/' |
		head -c -3; } | gzip >layout.gz
	replay layout.gz
}

@test "a shuffled and compressed copy of a captured kallsyms names every probe as the clean one" {
	"$REPLAY" stage --stride 50 "$LAYOUTS/armhf-7.2.layout.xz" . >/dev/null
	# Among aliases perf prefers by the file's order, which a shuffle loses.
	awk '{ line[$1] = line[$1] $0 "\r;" } END { for (at in line) print line[at] }' kallsyms |
		shuf --random-source="$LAYOUTS/armhf-7.2.layout.xz" | tr ';' '\n' | xz -0 >form
	cmp <(names form) <(names kallsyms)
}

@test "blazesym's kallsyms, compressed as it came" {
	local file=${RECORDINGS:-}/blazesym.kallsyms.xz
	[ -f "$file" ] || skip "RECORDINGS has no blazesym.kallsyms.xz"
	xz -dc "$file" | tr -d '\0' >plain
	{
		echo 'arch x86_64'
		awk '$3 == "_text" { start = $1 } $3 == "_etext" { print "map", start, $1, "[kernel.kallsyms]_text" }' plain
		sed 's/^/sym /' plain | grep -vF '['
	} >layout
	"$REPLAY" stage --stride 20 layout . >/dev/null
	replay --stride 20 layout
	cmp <(names "$file") <(names kallsyms)
}
