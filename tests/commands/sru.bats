#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # dollar signs for inner shells
# make sru, and what an export adds for Debian and Ubuntu.

load ../lib/common
load ../lib/paste
load ../lib/project

SRU=$TOP/scripts/sru

# export_as FORMAT FAULTS: into the folder of that name.
export_as() { LINUX='' FORMAT=$1 FAULTS=$2 OUT=$1 "$TOP/scripts/export"; }

# package PERF VERSION: a .deb of that version, of the source package "linux".
package() {
	mkdir -p "$2"/{DEBIAN,usr/bin}
	printf '%s\n' 'Package: linux-perf' 'Source: linux' "Version: $2" 'Architecture: all' 'Maintainer: none' 'Description: test' >"$2/DEBIAN/control"
	chmod 755 "$2/DEBIAN"
	cp "$1" "$2/usr/bin/perf"
	dpkg-deb -Znone -b "$2" "$2.deb"
}

# as_linux_4 PERF COPY: a copy whose version begins with 4.
as_linux_4() {
	local version
	version=$("$1" version | cut -d' ' -f3)
	sed "s/${version//./\\.}\\x00/4${version#?}\\x00/g" "$1" >"$2"
	chmod +x "$2"
}

# tests/full/plans does this for every fault. Here the costly ones take one base each.
@test "the text lists the export, and its plan holds in a clean shell" {
	once_per_base
	command -v dpkg >/dev/null || skip "dpkg is not installed"
	local faults=M3,R2
	[ -n "${EXTENTS_RUN:-}" ] || grep -qa __asan_init "$PERF" || faults=R2,E4
	[ "$BASE" != 6.1 ] || faults=R2,E2,H4
	run "$SRU" --only --faults $faults "$STOCK" "$PERF"
	has "$output" 'Not testable: none' || skip "this machine cannot test each of $faults"
	same "$status" 0
	has "$output" "Fixed: ${faults//,/ }"$'\nStill present: none\nNewly broken: none'
	same "$(grep '^\[' sru.txt | xargs)" '[Impact] [Fix] [Test Plan] [Where problems could occur] [Other Info]'
	has "$(<sru.txt)" 'Cause: The parser takes'
	has "$(<sru.txt)" "Versions: It was reproduced with $("$STOCK" version)"
	run -1 grep -wE "${faults//,/|}|guards?" <(grep -v '^    ' sru.txt)
	has "$(<sru.txt)" $'\n * libsymbol: Fix loss of the kallsyms line after a blank one\n'
	export_as mbox $faults
	lists_export mbox/*.mbox

	paste_plan "$STOCK" "$PERF"
	plan_holds
	has "$(<pasted.before)" 'ffffffff81001008 [unknown]'
	lacks "$(<pasted.after)" '[unknown]'
	case $faults in
	M3,R2) lacks "$(tar -tf reproducer.tar.gz)" tests/ ;;
	*E4)
		has "$(<sru.txt)" $' (prerequisite)\n'
		lacks "$(<pasted.before)" ' 0 crash,'
		has "$(<pasted.after)" ' 0 crash,'
		;;
	*E2,H4)
		has "$(<pasted.before)" 'failed to process type: 68'
		has "$(<pasted.after)" '88.89% 128 [.] huge'
		has "$(<pasted.before)" 'Invalid read'
		lacks "$(<pasted.after)" 'Invalid read'
		;;
	esac
}

@test "a fault that is new, and a claim that does not hold, fail the update" {
	once
	export_as mbox R2
	run -1 "$SRU" --only --faults M3 --export mbox "$PERF" "$STOCK"
	has "$output" 'Claimed, but none of its patches is in the export: M3'
	has "$output" 'Newly broken: M3'
	has "$output" 'Claimed, but not shown to be fixed: M3'$'\n * M3 is absent before, and present after.'
	for file in sru.txt ubuntu-cover-letter.txt debian-request.txt; do has "$(<$file)" 'FAILED VALIDATION'; done
}

@test "a fix that the listed patches cannot explain fails the update" {
	once
	project
	find project/tests/faults -name '*.bats' ! -name M3.bats ! -name R2.bats -delete
	mkdir project/tests/regressions
	printf 'load ../lib/fault\n' >project/tests/regressions/new.bats
	guard 'right on both' 'expect true'
	run -1 project/scripts/sru --histories 1 --faults M3 "$STOCK" "$PERF"
	has "$output" $'Fixed, but by none of the listed patches: R2\n'
	has "$(<sru.txt)" 'FAILED VALIDATION'
	has "$(<sru.txt)" $'Fixed, but by none of the listed patches:\n * A blank line in kallsyms swallows the next.\n'

	export_as mbox M3,R2
	run -0 project/scripts/sru --histories 1 --faults M3 --export mbox "$STOCK" "$PERF"
	has "$(<sru.txt)" $' * libsymbol: Fix loss of the kallsyms line after a blank one (unrelated)\n'
}

@test "of a larger export, only what the claimed fix needs is a prerequisite" {
	once
	export_as mbox M1,E1,R3
	run -0 "$SRU" --only --faults M1 --export mbox --out larger "$STOCK" "$PERF"
	run -0 "$SRU" --only --faults M1 "$STOCK" "$PERF"
	same "$(grep '(prerequisite)$' larger/sru.txt)" "$(grep '(prerequisite)$' sru.txt)"
	has "$(<larger/sru.txt)" $' (unrelated)\n'
}

@test "a plan says which of its output is wrong, and what is expected" {
	once
	run -0 "$SRU" --only --faults R2 --release sid --bug 123 "$STOCK" "$PERF"
	has "$(<sru.txt)" $'  Symptom: A blank line in kallsyms swallows the next.\n'
	has "$(grep -A 3 'this is wrong:' sru.txt)" '| ffffffff81001008 [unknown]'
	has "$(grep -A 3 'This is expected' sru.txt)" '| ffffffff81001008 '
	lacks "$(grep -A 1 'This is expected' sru.txt)" '[unknown]'
	# sid is Debian's, and needs no release team.
	has "$(<debian-changelog.txt)" ') unstable; urgency'
	has "$(<debian-request.txt)" $'To: 123@bugs.debian.org\nSubject: perf: Fix: A blank line in kallsyms swallows the next\n'
	lacks "$(<debian-request.txt)" release.debian.org
}

@test "a plan that runs a whole test brings only that fault's files" {
	once
	project
	cat >project/tests/faults/Z1.bats <<-END
		# Symptom: A new one
		# Bases: all
		# Patch: parse-kallsyms-by-lines
		load ../lib/fault
		$(printf @test) "it is ours" {
			stage "\$CASES/s390-core.case"
			note_step whole ''
			expect [ "\$(realpath "\$PERF")" = $(printf %q "$PERF") ]
		}
		$(printf @test) "another" { expect [ -f "\$CASES/two-modules.case" ]; }
	END
	run -0 project/scripts/sru --only --faults Z1 "$STOCK" "$PERF"
	has "$(<sru.txt)" 'run-test Z1'
	run -0 tar -tf reproducer.tar.gz
	same "$(grep '\.bats$' <<<"$output")" reproducer/tests/faults/Z1.bats
	has "$output" cases/s390-core.case
	lacks "$output" cases/two-modules.case
	lacks "$output" lib/paste.bash
}

# guard NAME BODY: a test in the project's only file of guards.
guard() { printf '%s "%s" {\n%s\n}\n' @test "$1" "$2" >>project/tests/regressions/new.bats; }

@test "guards are compared case by case, and only what got worse fails the update" {
	once
	project
	find project/tests/faults -name '*.bats' ! -name K2.bats -delete
	mkdir project/tests/regressions
	printf 'load ../lib/fault\nis_ours() { [ "$PERF" = %q ]; }\n' "$PERF" >project/tests/regressions/new.bats
	guard 'wrong on both' 'expect false'
	run -0 project/scripts/sru --histories 3 "$STOCK" "$STOCK"
	has "$output" 'Regressions: none, in 2 checks'

	guard 'behind a wrong one' 'expect false; expect is_ours'
	guard 'in a later turn' 'for check in false is_ours; do expect $check; done'
	guard 'cut short' 'control "it hangs" is_ours; expect true'
	guard 'unable' 'needs no-such-tool'
	echo '# bats test_tags=ours' >>project/tests/regressions/new.bats
	guard 'our wording' 'expect is_ours'
	run -1 project/scripts/sru --histories 3 "$PERF" "$STOCK"
	same "$(sed -n '/^Regressions/,/^Checks that/s/^ \* //p' <<<"$output")" \
		"$(printf '%s\n' 'new: behind a wrong one' 'new: in a later turn' 'new: cut short' 'random histories')"
	has "$output" 'after, it hangs'
	has "$output" $'new: unable\n   before, no-such-tool is not installed'
}

@test "Debian's form names the packages, the suite and the bug" {
	once
	command -v dpkg-parsechangelog >/dev/null || skip "dpkg-dev is not installed"
	BUG='https://bugs.debian.org/cgi-bin/bugreport.cgi?bug=123' SOURCE_DATE_EPOCH=86400 export_as debian M3
	has "$(cat debian/perf-extents/*.patch)" $'Bug-Debian: https://bugs.debian.org/123\nForwarded: no\nLast-Update: 1970-01-02\n'
	package "$STOCK" 1-1
	package "$PERF" 1-1+deb12u1
	run -0 "$SRU" --only --faults M3 --export debian --bug 123 --release Bookworm 1-1.deb 1-1+deb12u1.deb
	has "$(<debian-changelog.txt)" "$(<debian/changelog-entry.txt)"
	sed 's/<<FILL IN: your name and <address>>>/A Packager <a@example.org>/' debian-changelog.txt >changelog
	same "$(dpkg-parsechangelog -l changelog 2>&1 | grep -E '^(Source|Version|Distribution|Closes|dpkg)' | xargs)" \
		'Source: linux Version: 1-1+deb12u1 Distribution: bookworm Closes: 123'
	has "$(<debian-request.txt)" $'Subject: bookworm-pu: package linux/1-1+deb12u1\n\nPackage: release.debian.org\n'
	same "$(grep '^\[' debian-request.txt | xargs)" '[ Reason ] [ Impact ] [ Tests ] [ Risks ] [ Checklist ] [ Changes ] [ Other info ]'
	has "$(<sru.txt)" 'Before: linux-perf 1-1, '
	has "$(<sru.txt)" 'Install linux-perf 1-1+deb12u1,'
	has "$(<ubuntu-cover-letter.txt)" 'bugs/<<FILL IN'
}

@test "a version without a series needs its export, and Ubuntu's mails have their prefixes and BugLink" {
	once
	local link=$'\n\nBugLink: https://bugs.launchpad.net/bugs/456\n\n'
	as_linux_4 "$STOCK" before
	as_linux_4 "$PERF" after
	LINUX='' run -2 "$SRU" --only --faults R2 ./before ./after
	has "$output" "there is no series for Linux 4${BASE#?}"
	[ ! -e sru.txt ]

	export BUG=https://bugs.launchpad.net/ubuntu/+source/linux/+bug/456 RELEASE=noble
	export_as ubuntu R2
	has "$(cat ubuntu/*.mbox)" "Subject: [SRU][N][PATCH 1/1] UBUNTU: SAUCE: libsymbol: Fix loss of the kallsyms line after a blank one$link"
	has "$(cat ubuntu/*.mbox)" $'<<FILL IN: your Signed-off-by line>>\n---\n'
	run -0 "$SRU" --only --faults R2 --export ubuntu --bug "$BUG" --release $RELEASE ./before ./after
	has "$(<ubuntu-cover-letter.txt)" "Subject: [SRU][N][PATCH 0/1] perf: Fix: A blank line in kallsyms swallows the next${link}SRU Justification:"
	has "$(<ubuntu-cover-letter.txt)" "$(<sru.txt)"
	has "$(<sru.txt)" $'\n * libsymbol: Fix loss of the kallsyms line after a blank one\n'
}

@test "a bug, a release or an export that makes no sense is refused at once" {
	once
	run -2 "$SRU" --bug 123 "$STOCK" "$PERF"
	has "$output" "could be Debian's or Ubuntu's"
	run -2 "$SRU" --bug 'https://example.org/1' "$STOCK" "$PERF"
	has "$output" 'a bug is a number, or its address'
	run -2 "$SRU" --release 24.04 "$STOCK" "$PERF"
	has "$output" 'the release is a code name'
	run -2 "$SRU" --release bookwork "$STOCK" "$PERF"
	has "$output" "neither Debian nor Ubuntu has a release 'bookwork'"
	run -2 "$SRU" --export . "$STOCK" "$PERF"
	has "$output" "holds nothing that 'make export' wrote"
}
