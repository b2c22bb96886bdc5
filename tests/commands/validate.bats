#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # dollar signs for inner shells
# make validate and make sru.

load ../lib/common

VALIDATE=$TOP/scripts/validate

with_verdict() { awk -F '\t' -v verdict="$1" '$2 == verdict { print $1 }'; }

fake_perf() {
	printf '#!/bin/sh\n%s\n' "$1" >perf
	chmod +x perf
}

@test "this perf has none of the faults" {
	run -0 "$VALIDATE" --format tsv "$PERF"
	[ "$(with_verdict absent <<<"$output" | wc -l)" -ge 25 ]
}

@test "stock perf has the faults that the catalogue gives its base, and no others" {
	run -1 "$VALIDATE" --format tsv "$STOCK"
	same "$(with_verdict present <<<"$output")" \
		"$(awk -F '\t' -v base=",$BASE," 'index("," $2 ",", base) { print $1 }' "$TOP/patches/faults" |
			grep -vxFf <(with_verdict 'not testable' <<<"$output"))"
}

@test "a program that is missing, not perf, crashes or does nothing is never a pass" {
	run -2 "$VALIDATE" ./perf
	has "$output" 'there is no file'
	run -2 "$VALIDATE" /bin/true
	has "$output" 'is not perf'
	fake_perf 'kill -SEGV $$'
	run -2 "$VALIDATE" ./perf
	has "$output" crashes
	fake_perf 'echo perf version 7.3'
	run -2 "$VALIDATE" --format tap ./perf
	has "$output" 'Bail out! ./perf cannot read a plain recording'
	run -2 "$VALIDATE" --faults Z9 "$PERF"
	has "$output" 'there is no fault Z9'
}

@test "a program that hangs is never a pass" {
	fake_perf 'exec sleep 60'
	run -2 "$VALIDATE" ./perf
	has "$output" hangs
}

@test "TAP, JUnit and JSON keep an odd path as text" {
	local odd=$'./a "b" <&> \\ $c'
	ln -s "$STOCK" "$odd"
	run -1 "$VALIDATE" --faults M3,E5 --format tap "$odd"
	has "$output" $'1..2\nnot ok 1 - M3'
	has "$output" '# SKIP'
	{ "$VALIDATE" --faults M3 --format json "$odd" || :; } >verdicts.json
	{ "$VALIDATE" --faults M3 --format junit "$odd" || :; } >verdicts.xml
	same "$(python3 -c 'import json, xml.etree.ElementTree as E
j, x = json.load(open("verdicts.json")), E.parse("verdicts.xml").getroot()
print(j["perf"], j["faults"][0]["verdict"], x.get("name"), x.get("failures"))')" "$odd present $odd 1"
}

@test "a .deb is unpacked" {
	command -v dpkg-deb >/dev/null || skip "dpkg-deb is not installed"
	mkdir -p package/{DEBIAN,usr/bin}
	printf '%s\n' 'Package: perf' 'Version: 1' 'Architecture: all' 'Maintainer: none' 'Description: test' >package/DEBIAN/control
	chmod 755 package/DEBIAN
	cp "$STOCK" package/usr/bin/perf
	dpkg-deb -Znone -b package perf.deb
	run -1 "$VALIDATE" --faults M3 perf.deb
	has "$output" 'M3  present'
}

@test "sru passes a fix, and a stranger can run its test plan" {
	run -0 "$TOP/scripts/sru" --only --faults M3,R2 "$STOCK" "$PERF"
	has "$output" $'Fixed: M3 R2\nStill present: none\nNewly broken: none'
	same "$(grep '^\[' sru.txt | xargs)" '[Impact] [Fix] [Test Plan] [Where problems could occur] [Other Info]'
	mkdir -p elsewhere/bin
	tar -C elsewhere -xf reproducer.tar.gz
	ln -s "$PERF" elsewhere/bin/perf
	sed -n '/^After:$/,/^==\|^\[/{s/^    \$ //p}' sru.txt | sed 's|^cd reproducer|cd "$START"/reproducer|' >plan
	output=$(START=$PWD/elsewhere PATH=$PWD/elsewhere/bin:$PATH bash -e plan)
	has "$output" 'disk_write ([disk])'
	lacks "$output" '[unknown]'
}

@test "sru fails a regression, and a claim that does not hold" {
	run -1 "$TOP/scripts/sru" --only --faults M3 "$PERF" "$STOCK"
	has "$output" 'Newly broken: M3'
	run -1 "$TOP/scripts/sru" --only --faults M3 "$STOCK" "$STOCK"
	has "$output" 'Claimed, but not shown to be fixed: M3'
	has "$(<sru.txt)" 'FAILED VALIDATION'
}
