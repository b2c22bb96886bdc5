#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Reading kallsyms, in what belongs to no one fault.

load lib/fault
load lib/kallsyms

# named_alike FILE: with "kallsyms" perf prints every sample and knows names, and with that file it prints the same.
named_alike() {
	names kallsyms >plain-names
	same "$(wc -l <plain-names)" "$("$REPLAY" count perf.data)"
	grep -qv '^\[unknown\]' plain-names
	cmp <(names "$1") plain-names
}

@test "perf record needs no file larger than its output" {
	needs recording
	(ulimit -f 1024; "$PERF" record -q -N -e cpu-clock:u true)
}

@test "the layout reader takes the same forms" {
	clean "$LONGEST"
	{ printf '\xef\xbb\xbf'; expand layout |
		sed -E 's/ t disk_read/ \x00 disk_read/; s/^sym 0+ /sym (null) /; s/^sym [^ ]+/sym \U&/; s/SYM //; s/^/  /; s/$/\r\n/' |
		head -c -3; } | gzip >layout.gz
	replay layout.gz
}

@test "a shuffled and compressed copy of a captured kallsyms names every probe as the clean one" {
	stage --stride 50 "$LAYOUTS/armhf-7.2.layout.xz"
	# Among aliases perf prefers by the file's order, which a shuffle loses.
	awk '{ line[$1] = line[$1] $0 "\r;" } END { for (at in line) print line[at] }' kallsyms |
		shuf --random-source="$LAYOUTS/armhf-7.2.layout.xz" | tr ';' '\n' | xz -0 >form
	named_alike form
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
	stage --stride 20 layout
	replay --stride 20 layout
	named_alike "$file"
}
