#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# "Needs:" lines, the exports that follow them and the lint that guards them, on a small project of two bases.

load ../lib/common

setup() { once && isolate; }

# write_patch PATH FILE SED-SCRIPT CONTEXT [NEED...]: that change to the current tree, as a patch.
write_patch() {
	local old=a/$2
	mkdir -p "patches/${1%/*}" "tree/$(dirname "$2")"
	[ -f "tree/$2" ] || { old=/dev/null && : >"tree/$2"; }
	if [ "$old" = /dev/null ]; then printf '%b\n' "$3"; else sed "$3" "tree/$2"; fi >changed
	{
		printf 'From: A <a@example.invalid>\nSubject: [PATCH] %s\n\n---\n' "${1#*/}"
		[ $# = 4 ] || printf 'Needs: %s\n' "${@:5}"
		diff "-U$4" --label "$old" --label "b/$2" "tree/$2" changed || :
	} >"patches/$1.patch"
	mv changed "tree/$2"
}

# append PATH FILE SED-SCRIPT CONTEXT [NEED...]: write it, and list it last for 7.3.
append() { write_patch "$@" && echo "$1.patch" >>patches/series; }

# fault ID BASES PATCH...
fault() { printf '# %s\n' "Symptom: The symptom of $1" "Bases: $2" >"tests/faults/$1.bats" && printf '# Patch: %s\n' "${@:3}" >>"tests/faults/$1.bats"; }

project() {
	local base
	mkdir -p patches tests/faults Documentation
	cp -R "$TOP"/{scripts,ci} .
	cp "$TOP/patches/cover-letter" patches/
	printf '7.3\t-\t-\tseries\n6.1\t-\t-\tseries-6.1\n' >patches/bases
	printf '%s\tA subject\n' maps errors tests >patches/topics
	printf 'quick\tall\tIt only saves time\n' >patches/unproved
	for base in 7.3 6.1; do
		mkdir -p "build/$base/source/scripts"
		seq 100 >"build/$base/source/f.c"
		printf 'VERSION = %s\nPATCHLEVEL = %s\nSUBLEVEL = 0\n' "${base%.*}" "${base#*.}" >"build/$base/source/Makefile"
		: >"build/$base/source/scripts/get_maintainer.pl"
	done
	sed -i 's/^52$/older/' build/6.1/source/f.c
	cp -R build/7.3/source tree
	append maps/first f.c 's/^10$/ten/' 3
	append maps/apart f.c 's/^12$/twelve/' 1
	append maps/second f.c 's/^ten$/TEN/' 1 first
	append errors/third f.c 's/^50$/fifty/' 1 second only-older
	append errors/quick f.c 's/^70$/seventy/' 3
	append tests/case tools/perf/tests/case.c 'a\nb' 3
	write_patch 6.1/only-older f.c 's/^90$/ninety/' 3
	printf '# errors\n6.1/only-older.patch\nerrors/third.patch\n' >patches/series-6.1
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

@test "a copy that two older bases share has the topic of its section" {
	project
	printf '5.10\t-\t-\tseries-5.10\n' >>patches/bases
	cp -R build/6.1 build/5.10
	printf '# maps\n6.1/only-older.patch\n' >patches/series-5.10
	same "$(exported BASE=5.10 TOPIC=maps)" only-older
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
	has "$output" "| patches/6.1 | $(wc -l <patches/6.1/only-older.patch) |"
}

@test "lint accepts a sound series, until its table is stale" {
	project
	scripts/sizes-table >Documentation/exports.md
	ci/lint-series needs fixes topics copies circles limits table
	ci/applies
	BASE=6.1 ci/applies
	fault M1 7.3 apart first
	refuses table 'put in the tables'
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
	append tests/more tools/perf/tests/more.c a 3 case quick
	ci/lint-series fixes
	append maps/late f.c 's/^30$/thirty/' 3 quick case
	refuses fixes 'maps/late.patch is a fix, but needs the speed patch quick'
	has "$output" 'needs the test patch case'
}

@test "lint refuses a topic without patches, and a patch without a topic" {
	project
	sed -i 's/^maps/mem/' patches/topics
	refuses topics 'the topic mem has no patch'
	has "$output" 'maps/first.patch has the topic "maps"'
}

@test "lint refuses a copy that differs only in its context" {
	project
	cp build/6.1/source/f.c tree/
	write_patch 6.1/third f.c 's/^50$/fifty/' 3
	refuses copies 'change the same lines'
	sed -i 's/fifty/older fifty/' patches/6.1/third.patch
	ci/lint-series copies
}

@test "lint refuses new files that include each other in a circle" {
	project
	append maps/a util/a.h '#include "b.h"' 3
	append maps/b util/b.h '#include "util/c.h"' 3
	append maps/c util/c.h '#include <stdio.h>' 3
	append maps/own util/a.c '#include "a.h"' 3
	ci/lint-series circles
	append maps/circle util/c.h 's/<stdio.h>/"a.h"/' 3
	refuses circles 'in a circle'
}

@test "lint holds the exports and the copies to their limits" {
	project
	append maps/large large.c "$(seq 801)" 3
	fault M2 7.3 large
	fault E4 7.3 large
	refuses limits 'the export of M2 changes 801 lines on 7.3'
	lacks "$output" E4
	has "$output" '60% of the exports'
	lacks "$output" median
	fault M3 7.3 large
	seq 28000 >>patches/6.1/only-older.patch
	refuses limits 'the median export changes 403.5 lines'
	has "$output" 'the limit is 28000'
	fault M4 6.1 large
	refuses limits 'M4 is in 6.1, but no patch of that series fixes it'
}

@test "lint sees that a refresh made a patch lean on one that it does not need" {
	project
	sed 's/^10$/ten/' build/7.3/source/f.c >tree/f.c
	write_patch maps/apart f.c 's/^12$/twelve/' 3
	run -1 ci/applies
	has "$output" 'maps/apart.patch, on 7.3, does not apply with only what it needs'
}

@test "lint sees that a refresh broke a patch for a base that shares it" {
	project
	cp build/7.3/source/f.c tree/
	write_patch errors/third f.c 's/^50$/fifty/' 3
	ci/applies
	BASE=6.1 run -1 ci/applies
	has "$output" 'errors/third.patch does not apply in the series for 6.1'
}

@test "lint sees context so short that a patch lands elsewhere, or is taken for applied" {
	project
	sed -i 's/^\(30\|40\)$/}\nend/' build/7.3/source/f.c
	cp build/7.3/source/f.c tree/
	: >patches/series
	append maps/shift f.c "1a $(printf 'new\\n%.0s' {1..10})new" 3
	append maps/vague f.c '41a here' 1
	run -1 ci/applies
	has "$output" 'maps/vague.patch, on 7.3, lands elsewhere in f.c'
	append maps/undo f.c '/^here$/d' 1 vague
	run -1 ci/applies
	has "$output" 'maps/undo.patch applies in reverse'
}
