#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # dollar signs for inner shells
# shellcheck disable=SC2154 # bats sets stderr
# make validate, and what make sru shares with it.

load ../lib/common
load ../lib/project

VALIDATE=$TOP/scripts/validate
PATCHES=$TOP/patches
# shellcheck source=scripts/lib/bases.sh
. "$TOP/scripts/lib/bases.sh"
# shellcheck source=scripts/lib/catalogue.sh
. "$TOP/scripts/lib/catalogue.sh"

with_verdict() { awk -F '\t' -v verdict="$1" '$2 == verdict { print $1 }'; }

fake_perf() {
	printf '#!/bin/sh\n%s\n' "$1" >perf
	chmod +x perf
}

# verdict_of ID: "VERDICT: REASON" from the last output.
verdict_of() { awk -F '\t' -v id="$1" '$1 == id { print $2 ": " $4 }' <<<"$output"; }

# wrapper PERF: a script such as Debian 11's and Ubuntu's /usr/bin/perf.
wrapper() {
	printf '#!/bin/bash\nuname -r >/dev/null\nexec %q "$@"\n' "$1" >wrapper
	chmod +x wrapper
}

# compiled_perf STATEMENTS: a program that passes for perf, and runs those for any command but "version".
compiled_perf() {
	cc -w -o perf -x c - <<-END
		#include <stdio.h>
		#include <string.h>
		#include <unistd.h>
		int main(int argc, char **argv)
		{
			char *args[64] = { 0 };

			memcpy(args, argv, argc * sizeof(*argv));
			if (!strcmp(argv[1], "version"))
				return printf("perf version %s\n", argc ? "$BASE" : "") < 0;
			$1;
			return 0;
		}
	END
}

# new_fault ID TEST-BODY...
new_fault() {
	local body n=0
	{
		printf '# Symptom: A new one\n# Bases: %s\nload ../lib/fault\n' "$BASE"
		for body in "${@:2}"; do printf '%s "test %d" {\n%s\n}\n' @test $((++n)) "$body"; done
	} >"project/tests/faults/$1.bats"
}

# Of the last verdicts on stock perf, just those of this base's faults are "present".
agrees_with_catalogue() {
	local id
	for id in $(with_verdict present <<<"$output"); do fault_is_in "$id" "$BASE" || { echo "$id is present"; return 1; }; done
	for id in $(with_verdict absent <<<"$output"); do ! fault_is_in "$id" "$BASE" || { echo "$id is absent"; return 1; }; done
}

# The faults that were not testable, although no other hid them and the series has their patches.
untested() {
	awk -F '\t' '$2 == "not testable" && $4 !~ /^[A-Z][0-9]+ hides it|^the series for this base has no / { print $1 }' <<<"$output" | xargs
}

# The files in tests/faults show that this perf has none of them.
@test "stock perf, stripped, has the faults that the catalogue gives its base, and no others" {
	once_per_base
	strip -o perf "$STOCK"
	run -1 --separate-stderr "$VALIDATE" --format tsv --first --keep kept ./perf
	same "$(sed 1d <<<"$output" | cut -f1)" "$(fault_ids)"
	agrees_with_catalogue
	lacks "$output" 'its set-up failed'
	has "$(sed 1d <<<"$output" | cut -c1 | uniq | xargs)" 'S M K A E H R'
	# Their first tests are the founding reports, which must find their allocations without symbols.
	for id in E2 E5; do
		[[ $(grep -m 1 ^Result "kept/$id.txt") == 'Result: present' || $(verdict_of $id) == 'not testable'* ]]
	done
	[ -n "$(untested)" ] || return 0
	# A few tests need perf's symbols.
	run --separate-stderr "$VALIDATE" --format tsv --first --faults "$(untested)" "$STOCK"
	[ ${#lines[@]} -gt 1 ]
	agrees_with_catalogue
	[ -z "$(untested)" ] || skip "this machine cannot test $(untested)"
}

@test "the report names the binary and its build-id, in each format" {
	once
	id=$(readelf -n "$STOCK" | sed -n 's/.*Build ID: //p')
	for format in text tap junit json; do
		run -1 "$VALIDATE" --format $format --faults M3 "$STOCK"
		has "$output" "$id"
		has "$output" "$(realpath "$STOCK")"
	done
	# Programs read the TSV by its number of fields.
	run -1 "$VALIDATE" --format tsv --keep kept --faults M3 "$STOCK"
	same "$(awk -F '\t' '{ print NF }' <<<"$output" | xargs)" '2 5'
	same "$(<kept/tested)" "$(realpath "$STOCK"), build-id $id"
}

@test "behind a wrapper, valgrind and the sweep test perf and not the shell" {
	once_per_base
	wrapper "$STOCK"
	run --separate-stderr "$VALIDATE" --format tsv --faults H3,H4 ./wrapper
	has "$stderr" "is a wrapper. Testing $(realpath "$STOCK")"
	[[ $(verdict_of H3) != 'not testable'* ]] || skip "$(verdict_of H3)"
	same "$(verdict_of H3)" 'present: '
	! fault_is_in H4 "$BASE" || same "$(verdict_of H4)" 'present: '
	wrapper "$PERF"
	run "$VALIDATE" --format tsv --faults E4 ./wrapper
	[[ $(verdict_of E4) == @(absent: |not testable: a sanitized*) ]]
}

@test "a wrapper whose perf cannot be found is refused, with what to name" {
	once
	fake_perf "echo perf version $BASE"
	run -2 "$VALIDATE" ./perf
	has "$output" 'is a wrapper, and not perf itself; name the perf binary that it runs'
}

@test "sru finds nothing fixed by a wrapper around the same binary" {
	once
	wrapper "$STOCK"
	run -1 "$TOP/scripts/sru" --only --faults H4,M3 "$STOCK" ./wrapper
	has "$output" 'Fixed: none'
	has "$output" 'Claimed, but not shown to be fixed: H4 M3'
}

@test "a colon or a space in TMPDIR changes no verdict, with another perf in PATH" {
	once
	mkdir a:b 'a b' decoy
	ln -s "$PERF" decoy/perf
	TMPDIR=$PWD/a:b PATH=$PWD/decoy:$PATH run -1 "$VALIDATE" --format tsv --faults E1,R2 "$STOCK"
	same "$(with_verdict present <<<"$output" | xargs)" 'E1 R2'
	TMPDIR="$PWD/a b" run -1 "$VALIDATE" --format tsv --faults E4 "$STOCK"
	same "$(verdict_of E4)" 'present: '
}

@test "a report that cannot be written is an error" {
	once
	for format in text json; do
		run -2 sh -c '"$@" >/dev/full' - "$VALIDATE" --format $format --faults M3 "$PERF"
		has "$output" 'cannot write the report'
	done
	for file in sru.txt reproducer.tar.gz; do
		mkdir "out-$file"
		ln -s /dev/full "out-$file/$file"
		run -2 "$TOP/scripts/sru" --only --faults M3 --out "out-$file" "$STOCK" "$PERF"
		has "$output" "cannot write $PWD/out-$file/$file"
		lacks "$output" Wrote
	done
}

@test "a perf that runs and misnames a plain recording has S4, which hides the others" {
	once
	compiled_perf "args[argc] = \"--kallsyms=/dev/null\"; execv(\"$STOCK\", args)"
	run -1 "$VALIDATE" --format tsv --faults S4,M3 ./perf
	same "$(verdict_of S4)" 'present: '
	has "$(verdict_of M3)" 'not testable: this perf misnames even a plain recording, so S4 hides it'
}

@test "a tool that fails makes a fault not testable, with that tool's words" {
	once
	[ "$(uname -m)" = x86_64 ] || skip "E3's program is x86-64 code"
	mkdir bin
	printf '#!/bin/sh\necho "cc: no licence today" >&2\nexit 1\n' >bin/cc
	chmod +x bin/cc
	for binary in "$STOCK" "$PERF"; do
		PATH=$PWD/bin:$PATH run -2 "$VALIDATE" --format tsv --faults E3 "$binary"
		same "$(verdict_of E3)" 'not testable: its set-up failed: cc: no licence today'
	done
}

@test "a full disk makes a fault not testable, and is named" {
	once
	mkdir small
	unshare -rm mount -t tmpfs none small || skip "a file system of our own cannot be mounted here"
	TMPDIR=$PWD/small run -2 unshare -rm sh -c 'mount -t tmpfs -o size=600k none small && exec "$@"' - \
		"$VALIDATE" --format tsv --faults M3,E1 "$STOCK"
	[[ $(verdict_of M3) == 'not testable: '*'No space left on device' && $(verdict_of E1) == 'not testable: '*'No space left on device' ]]
}

@test "one new file is a new fault, and only a judgement gives it a verdict" {
	once
	project
	new_fault Z1 'expect true'
	new_fault Z2 'false' 'expect false'
	new_fault Z3 'expect true' 'cat missing; expect false'
	new_fault Z4 'true'
	new_fault Z5 'expect grep -q text missing'
	new_fault Z6 'expect true' 'needs no-such-tool'
	new_fault Z7 'expect true' 'moot "it does not apply"'
	new_fault Z8 'show no-such-tool; expect succeeded'
	new_fault Z9 'PATIENCE=1 show "sleep 30"; expect succeeded'
	new_fault Z10 'if'
	run -1 project/scripts/validate --format tsv --faults "$(echo Z{1..10})" "$PERF"
	same "$(with_verdict absent <<<"$output" | xargs), $(with_verdict present <<<"$output")" 'Z1 Z7, Z2'
	same "$(verdict_of Z3)" 'not testable: its set-up failed: cat: missing: No such file or directory'
	has "$(verdict_of Z4)" 'judges nothing'
	has "$(verdict_of Z5)" 'grep: missing: No such file'
	has "$(verdict_of Z6)" 'no-such-tool is not installed'
	has "$(verdict_of Z8)" 'no-such-tool: command not found'
	has "$(verdict_of Z9)" 'did not end in 1 s'
	has "$(verdict_of Z10)" 'bats could not run it'
	same "$(project/scripts/faults-table | tail -n 2 | cut -d'|' -f2,3)" $' Z9 | A new one \n Z10 | A new one '
}

@test "the text leads with the counts and the gravest faults, and ends with the command that exports those" {
	once
	project
	rm project/tests/faults/*
	new_fault Z1 'expect true'
	for id in Z2 Z3 Z4 Z5 Z6; do new_fault $id 'expect false'; done
	new_fault Z7 'needs no-such-tool'
	sed -i '1a # Harm: allocation' project/tests/faults/Z2.bats
	sed -i '1a # Harm: loss' project/tests/faults/Z4.bats
	sed -i '1a # Harm: names\n# Who: Anyone.' project/tests/faults/Z[156].bats
	sed -i '1a # Patch: parse-kallsyms-by-lines' project/tests/faults/*
	run -1 project/scripts/validate "$PERF"
	same "${lines[1]}" '5 present, 1 absent, 1 not testable'
	same "${lines[2]}" 'Wrong names in everyday use (2)'
	same "$(grep -o '^Z.' <<<"$output" | xargs)" 'Z5 Z6 Z4 Z3 Z2 Z7 Z1'
	same "${lines[-1]}" "  make export BASE=$BASE FAULTS=Z5,Z6"
	lacks "$output" 'fix:'
	lacks "$output" Tested
	run -1 project/scripts/validate --faults Z2,Z4 "$PERF"
	has "$output" $'Z4  present  A new one.\n    fix: '
	same "${lines[-1]}" "  make export BASE=$BASE FAULTS=Z4"
	run -1 project/scripts/validate --format json --faults Z3,Z5 "$PERF"
	has "$output" '"harm": "other", "who": null},'
	has "$output" '"harm": "names", "who": "Anyone."}'
}

@test "a terminal shows how many faults have been tested" {
	once
	run -0 python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$VALIDATE" --faults M3,R2 "$PERF" </dev/null
	has "$output" $'\rTested 0 of 2 faults\rTested 1 of 2 faults\rTested 2 of 2 faults\r'
	has "$output" '0 present, 2 absent'
}

@test "--first ends a fault's tests at the one that finds it, and no sooner" {
	once
	project
	new_fault Z1 'expect true' 'expect false' 'expect true'
	run -1 project/scripts/validate --first --keep kept --faults Z1 "$PERF"
	same "$(awk '/^Result/ { print $2 }' kept/Z1.txt | xargs)" 'absent present moot:'
}

@test "it works when installed, under a prefix with a space" {
	once
	project
	rm project/build
	mkdir project/build
	cp "$REPLAY" "$INJECTORS"/*.so "$TOP/build/weave" project/build
	rm project/patches project/tests/{cases,scenarios,replay,inject}
	cp -R "$TOP/patches" project
	cp -R "$CASES" "$SCENARIOS" "$DATA"/{regressions,replay,inject} project/tests
	# perf's own installation is not under test.
	printf '#!/bin/sh\n' >project/scripts/build
	DESTDIR='' PREFIX="$PWD/a prefix" project/scripts/install
	rm -r project
	run -1 'a prefix/bin/perf-extents-validate' --format tsv --faults M3,E4,R2 "$STOCK"
	same "$(with_verdict present <<<"$output" | xargs)" 'M3 E4 R2'
}

@test "a program that is missing, not perf, crashes or does nothing is never a pass" {
	once
	run -2 "$VALIDATE" ./perf
	has "$output" 'there is no file'
	run -2 "$VALIDATE" /bin/true
	has "$output" 'is not perf'
	fake_perf 'kill -SEGV $$'
	run -2 "$VALIDATE" ./perf
	has "$output" crashes
	compiled_perf ''
	run -2 "$VALIDATE" --format tap ./perf
	has "$output" 'Bail out! ./perf cannot read a plain recording'
	run -2 "$VALIDATE" --faults Z9 "$PERF"
	has "$output" 'there is no fault Z9'
}

@test "nor is a perf that crashes or fails in perf record, where the machine can record" {
	once
	message=$("$REPLAY" events user) || skip "this machine gives no user samples: $message"
	compiled_perf "if (!strcmp(argv[1], \"record\")) raise(11); execv(\"$PERF\", args)"
	run -2 "$VALIDATE" --faults U7,M3 ./perf
	has "$output" './perf crashes in perf record'
	compiled_perf "if (!strcmp(argv[1], \"record\")) return puts(\"No luck.\"), 1; execv(\"$PERF\", args)"
	run -2 "$VALIDATE" --faults U7,M3 ./perf
	has "$output" './perf cannot record, although this machine allows it: No luck.'
}

@test "a program that hangs is never a pass" {
	once
	fake_perf 'exec sleep 60'
	run -2 "$VALIDATE" ./perf
	has "$output" hangs
}

@test "TAP, JUnit and JSON keep an odd path as text" {
	once
	local odd=$'./a "b" <&> \\ $c'
	ln -s "$STOCK" "$odd"
	mkdir bin
	ln -s /bin/false bin/cc
	PATH=$PWD/bin:$PATH run -1 "$VALIDATE" --faults M3,E3 --format tap "$odd"
	has "$output" $'1..2\nnot ok 1 - M3'
	has "$output" '# SKIP'
	{ "$VALIDATE" --faults M3 --format json "$odd" || :; } >verdicts.json
	{ "$VALIDATE" --faults M3 --format junit "$odd" || :; } >verdicts.xml
	same "$(python3 -c 'import json, xml.etree.ElementTree as E
j, x = json.load(open("verdicts.json")), E.parse("verdicts.xml").getroot()
print(j["perf"], j["faults"][0]["verdict"], x.get("name"), x.get("failures"))')" "$odd present $odd 1"
}

@test "a .deb is unpacked" {
	once
	command -v dpkg-deb >/dev/null || skip "dpkg-deb is not installed"
	mkdir -p package/{DEBIAN,usr/bin}
	printf '%s\n' 'Package: perf' 'Version: 1' 'Architecture: all' 'Maintainer: none' 'Description: test' >package/DEBIAN/control
	chmod 755 package/DEBIAN
	cp "$STOCK" package/usr/bin/perf
	dpkg-deb -Znone -b package perf.deb
	run -1 "$VALIDATE" --faults M3 perf.deb
	has "$output" 'M3  present'
	has "$output" $'Package: perf 1 all\nBinary: /usr/bin/perf\n'
}
