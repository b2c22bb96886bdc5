#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# "Needs:" lines, the exports that follow them and the lint that guards them, on a small project of two bases.

load ../lib/common

setup() { once && isolate; }

# write_patch PATH FILE SED-SCRIPT [NEED...]: that change to the current tree, as a patch.
write_patch() {
	local old=a/$2
	mkdir -p "patches/${1%/*}" "tree/$(dirname "$2")"
	[ -f "tree/$2" ] || { old=/dev/null && : >"tree/$2"; }
	if [ "$old" = /dev/null ]; then printf '%b\n' "$3"; else sed "$3" "tree/$2"; fi >changed
	{
		printf 'From: A <a@example.invalid>\nSubject: [PATCH] %s\n\n---\n' "${1#*/}"
		echo "Kind: ${KIND:-fix}"
		[ $# = 3 ] || printf 'Needs: %s\n' "${@:4}"
		echo
		diff -up --label "$old" --label "b/$2" "tree/$2" changed || :
	} >"patches/$1.patch"
	mv changed "tree/$2"
}

# append PATH FILE SED-SCRIPT [NEED...]: write it, and list it last, for the newer base alone.
append() { write_patch "$@" && echo "$1.patch # >6.1" >>patches/series; }

# fault ID BASES PATCH...
fault() { printf '# %s\n' "Symptom: The symptom of $1" "Bases: $2" >"tests/faults/$1.bats" && printf '# Patch: %s\n' "${@:3}" >>"tests/faults/$1.bats"; }

project() {
	local base
	mkdir -p patches tests/faults Documentation
	cp -R "$TOP"/{scripts,ci} .
	cp "$TOP/patches/cover-letter" patches/
	lend_weave
	printf '7.3\t-\t-\t-\n6.1\t-\t-\t7.3\n' >patches/bases
	printf '%s\tA subject\n' maps errors tests >patches/topics
	for base in 7.3 6.1; do
		mkdir -p "build/$base/source/scripts"
		seq 100 >"build/$base/source/f.c"
		printf 'VERSION = %s\nPATCHLEVEL = %s\nSUBLEVEL = 0\n' "${base%.*}" "${base#*.}" >"build/$base/source/Makefile"
		: >"build/$base/source/scripts/get_maintainer.pl"
	done
	sed -i 's/^52$/older/' build/6.1/source/f.c
	cp -R build/7.3/source tree
	append maps/first f.c 's/^10$/ten/'
	append maps/apart f.c 's/^12$/twelve/'
	append maps/second f.c 's/^ten$/TEN/' first
	cp tree/f.c newer.c
	cp build/6.1/source/f.c tree
	write_patch errors/only-older f.c 's/^90$/ninety/'
	mv newer.c tree/f.c
	write_patch errors/third f.c 's/^50$/fifty/' second only-older
	printf '%s\n' '#errors/only-older.patch # <=6.1' errors/third.patch >>patches/series
	KIND=speed append errors/quick f.c 's/^70$/seventy/'
	KIND='test' append tests/case tools/perf/tests/case.c 'a\nb'
	fault M1 7.3 apart
	fault E1 '7.3 6.1' third case
	export BASE=7.3 EVERY_BASE=''
}

# exported VARIABLE=VALUE...: the names of the patches in that export.
exported() {
	rm -rf out
	env OUT=out "$@" scripts/export && sed -n 's/^Subject: .*\] //p' out/*.mbox | xargs
}

# refuses CHECK TEXT
refuses() {
	run -1 ci/lint-series "$1"
	has "$output" "$2"
}

@test "an export has what its patches declare, to the end and in order, and nothing else" {
	project
	same "$(exported FAULTS=M1)" apart
	same "$(exported FAULTS=E1)" 'first second third case'
	same "$(exported FAULTS=E1,M1)" 'first apart second third case'
	same "$(exported TOPIC=errors)" 'first second third quick'
}

@test "a shared patch needs only the names that its base's series has" {
	project
	same "$(exported BASE=6.1 FAULTS=E1)" 'only-older third'
}

@test "a patch that the newest base lacks reaches each base that its guard names" {
	project
	printf '5.10\t-\t-\t6.1\n' >>patches/bases
	cp -R build/6.1 build/5.10
	same "$(exported BASE=5.10 TOPIC=errors)" 'only-older third'
	sed -i 's/<=6.1/>5.10,<7.0/' patches/series
	same "$(exported BASE=5.10 TOPIC=errors), $(exported BASE=6.1 TOPIC=errors)" 'third, only-older third'
	sed -i 's/>5.10,<7.0/old/' patches/series
	run ! exported BASE=6.1
	has "$output" '" old" is no guard'
}

@test "a line that is commented out is for no base, unless its guard leaves out the newest" {
	project
	sed -i 's/^errors.quick/#&/; s/^errors.third/#&/' patches/series
	same "$(exported BASE=6.1), $(exported)" 'only-older, first apart second case'
}

@test "an exported patch has three lines of context, without those of the patches that are left out" {
	project
	grep -qx ' ten' patches/maps/apart.patch
	exported FAULTS=M1
	same "$(sed -n '/^@@/,$p' out/*.mbox | xargs)" '@@ -9,7 +9,7 @@ 9 10 11 -12 +twelve 13 14 15'
}

@test "a function that diff put amid another patch's is exported whole without that patch" {
	project
	append maps/upper f.c '30a /*\n * upper\n */\nupper()\n'
	printf '%s\n' 'Subject: [PATCH] lower' --- '--- a/f.c' '+++ b/f.c' '@@ -30,3 +30,8 @@' ' 30' ' /*' \
		'+ * lower' '+ */' '+lower()' + '+/*' '  * upper' >patches/maps/lower.patch
	echo maps/lower.patch >>patches/series
	fault M2 7.3 lower
	same "$(exported FAULTS=M2)" lower
	same "$(sed -n '/^@@/,$p' out/*.mbox | sed -n 's/^+//p')" $'/*\n * lower\n */\nlower()'
}

@test "a cover letter claims a fault only if the export has all of its patches" {
	project
	exported TOPIC=maps
	has "$(cat out/*.cover)" $'It fixes these faults:\n\n - The symptom of M1\n\n'
	lacks "$(cat out/*.cover)" E1
	exported TOPIC=errors
	has "$(cat out/*.cover)" $'other topics have the rest:\n\n - The symptom of E1\n'
	lacks "$(cat out/*.cover)" 'It fixes'
}

@test "the table counts what an export changes outside tests, on the bases that have the fault" {
	project
	run -0 scripts/sizes-table
	has "$output" $'| M1 | 2 | - |\n| E1 | 6 | 4 |'
	has "$output" $'| 7.3 | 2 | 4 | 100% | 6 |\n| 6.1 | 1 | 4 | 100% | 4 |\n| Together | 3 | 4 | 100% | 6 |'
	has "$output" "patches/ has $(cat patches/{bases,series,topics,cover-letter,errors/only-older.patch} | wc -l) lines"
}

@test "lint accepts a sound series, but no file that is in none and no line that misleads quilt" {
	project
	ci/lint-series listed needs fixes topics circles limits applies
	BASE=6.1 ci/lint-series applies
	mkdir patches/6.1
	touch patches/maps/stray.patch patches/6.1/first.backport
	sed -i 's/^#errors/errors/' patches/series
	refuses listed 'maps/stray.patch is in no series'
	has "$output" '6.1/first.backport is in no series'
	has "$output" 'errors/only-older.patch must be commented out'
}

@test "lint refuses a need that is unknown, later or not alone on its line" {
	project
	sed -i '/^---$/a Needs: nothing\nNeeds: third\nNeeds: first apart' patches/maps/second.patch
	refuses needs 'needs nothing, which is in no series with it'
	has "$output" 'needs third, which is not before it in the series for 7.3'
	has "$output" 'takes one name'
}

@test "lint refuses a fix that needs a speed patch or a test patch" {
	project
	KIND='test' append tests/more tools/perf/tests/more.c a case quick
	ci/lint-series fixes
	append maps/late f.c 's/^30$/thirty/' quick case
	refuses fixes 'maps/late.patch is a fix, but needs the speed patch quick'
	has "$output" 'needs the test patch case'
}

@test "lint refuses a fix that is in no fault's export" {
	project
	ci/lint-series exported
	fault E1 '>6.1' third
	refuses exported "errors/only-older.patch is a fix, but in no fault's export on 6.1"
	lacks "$output" 7.3
}

@test "lint refuses a topic without patches, and a patch without a topic or apart from it" {
	project
	append errors/late f.c 's/^30$/thirty/'
	sed -i 's/^maps/mem/' patches/topics
	refuses topics 'the topic mem has no patch'
	has "$output" 'maps/first.patch has the topic "maps"'
	has "$output" 'errors/late.patch stands apart from its topic'
}

@test "lint refuses new files that include each other in a circle" {
	project
	append maps/a util/a.h '#include "b.h"'
	append maps/b util/b.h '#include "util/c.h"'
	append maps/c util/c.h '#include <stdio.h>'
	append maps/own util/a.c '#include "a.h"'
	ci/lint-series circles
	append maps/circle util/c.h 's/<stdio.h>/"a.h"/'
	refuses circles 'in a circle'
}

@test "lint holds the exports and the backports to their limits" {
	project
	append maps/large large.c "$(seq 801)"
	fault M2 7.3 large
	fault E4 7.3 large
	refuses limits 'the export of M2 changes 801 lines on 7.3'
	lacks "$output" E4
	has "$output" '60% of the exports'
	has "$output" 'the median export changes 403.5 lines on 7.3'
	fault M3 7.3 large
	mkdir patches/6.1
	seq -f '# %g' 10000 >patches/6.1/rules
	refuses limits 'the median export changes 801 lines on 7.3'
	lacks "$output" 'lines on 6.1'
	has "$output" 'the limit is 10000'
	fault M4 6.1 large
	refuses limits 'M4 is in 6.1, but no patch of that series fixes it'
}

@test "lint holds the median on each base, although that of all is within the limit" {
	project
	write_patch errors/old-large large.c "$(seq 151)"
	echo '#errors/old-large.patch # <=6.1' >>patches/series
	fault M2 7.3 apart
	fault E2 6.1 old-large
	ci/lint-series limits
	fault E3 6.1 old-large
	refuses limits 'the median export changes 151 lines on 6.1'
	lacks "$output" 7.3
}

# list_first PATCH...: those make the first series, and have the headers for it.
list_first() {
	printf 'first\tThe first subject\n' >>patches/topics
	printf '%s\n' '# A comment.' "${@/%/.patch}" >patches/first
	sed -i 's/^---$/  $ perf\n&\nUpstream status: not submitted/' patches/*/*.patch
}

@test "TOPIC=first exports the listed patches in the order of the series, with a cover letter" {
	project
	list_first maps/apart maps/first
	ci/lint-series topics first
	same "$(exported TOPIC=first)" 'first apart'
	has "$(cat out/*-first.cover)" 'Subject: [PATCH 0/2] perf: The first subject'
	has "$(cat out/*-first.cover)" $'The patches:\n\n  first\n  apart\n'
}

@test "lint refuses a first series with a patch that is large, needs another, or is no proved fix with a command" {
	project
	append maps/large large.c "$(seq 26)"
	list_first maps/{first,apart,second,large,gone} errors/quick
	sed -i '/^  \$ perf/d; s/^Kind: fix/&\nUnproved: A race./' patches/maps/apart.patch
	sed -i 's/not submitted/merged/' patches/errors/quick.patch
	refuses first 'maps/second.patch, which needs first'
	for finding in 'large.patch, which changes 26 lines' 'gone.patch, which the series for 7.3 lacks' 'quick.patch, which is no fix' \
		'quick.patch, whose upstream status' 'apart.patch, which has no proof' 'apart.patch, whose message shows no command'; do
		has "$output" "$finding"
	done
	lacks "$output" maps/first.patch
	yes maps/first.patch | head -n 31 >patches/first
	refuses first '31 patches; the limit is 30'
}

@test "lint and export refuse a patch that changes another's lines and does not declare it" {
	project
	sed -i '/^Needs: first/d' patches/maps/second.patch
	refuses applies 'maps/second.patch, on 7.3, changes lines of maps/first.patch'
	run ! exported FAULTS=E1
	has "$output" 'maps/second.patch changes lines of maps/first.patch'
}

@test "lint sees that a patch has no place on an older base" {
	project
	sed -i 's/^50$/other/' build/6.1/source/f.c
	ci/lint-series applies
	BASE=6.1 refuses applies 'errors/third.patch does not apply, in: f.c, on 6.1'
}

@test "lint refuses context that was shortened" {
	project
	sed -i '/^ 67$/d; /^ 73$/d; s/^@@ -67,7 +67,7/@@ -68,5 +68,5/' patches/errors/quick.patch
	refuses applies 'errors/quick.patch has not its three lines of context'
}
