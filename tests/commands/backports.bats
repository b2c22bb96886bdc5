#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # a rule's arguments start with a dollar sign
# Backports: what is stored of them, and how quilt and "make refresh" change them. All but the first test use a
# tiny kernel of three versions.

load ../lib/common

setup() { once && isolate && lend_weave; }

# kernel VERSION SED-SCRIPT
kernel() {
	mkdir -p "top/build/$1/source/tools/perf"
	printf 'VERSION = %s\nPATCHLEVEL = %s\nSUBLEVEL = 0\n' "${1%.*}" "${1#*.}" >"top/build/$1/source/Makefile"
	echo "$1" | tee "top/build/$1/source/".{id,origin} >/dev/null
	printf '%b\n' 'int load(struct map *map)' '{' '\tint err = 0;' '' '\tlock(map);' '\tread(map__dso(map));' '\tunlock(map);' \
		'\treturn err;' '}' '' 'int drop(struct map *map)' '{' '\tfirst(map);' '\tsecond(map);' '\treturn 0;' '}' |
		sed "$2" >"top/build/$1/source/tools/perf/a.c"
}

project() {
	unset LINUX BASE MEND
	mkdir -p top/patches/{maps,9.2}
	cp -R "$TOP/scripts" top
	printf '%s\t-\t-\t%s\n' 9.3 - 9.2 9.3 9.1 9.2 >top/patches/bases
	echo 'map__dso($1) => $1->dso' >top/patches/9.2/rules
	: >top/patches/series
	kernel 9.3 ''
	kernel 9.2 's/map__dso(map)/map->dso/'
	kernel 9.1 's/map__dso(map)/map->dso/; s/first/primary/; s/second/secondary/'
	apply 9.3
	quilt new maps/check.patch
	quilt add tools/perf/a.c
	printf 'Subject: [PATCH] Check\n\nThe message.\n\n---\nKind: fix\n' | quilt header -r
	edit 's/^\tread(.*/\terr = read(map__dso(parent(map)));\n\tif (err)\n\t\twarn(err);\n\tcount(err);/'
}

apply() { BASE=$1 top/scripts/apply; }
quilt() { (cd top/linux && command quilt --quiltrc - "$@"); }
edit() { sed -i "$1" top/linux/tools/perf/a.c && top/scripts/refresh; }
stored() { (cd top/patches && find . -name '*.backport' | sort | xargs); }

# body BASE: the lines of load() between its lock and its unlock.
body() { apply "$1" && sed -n '/\tlock/,/unlock/{/lock/!p}' top/linux/tools/perf/a.c | xargs; }

@test "a change to a shared line of the real series is made in one file, and is in the export of each base" {
	local name=dont-pass-off-part-of-a-function-as-all-of-it base bases line
	mkdir -p top/{build,tests}
	cp -R "$TOP"/{scripts,patches} top
	ln -s "$DATA/faults" top/tests
	printf '#!/bin/sh\n' >top/scripts/autopkgtest
	mapfile -t bases < <(awk '/^[0-9]/ { print $1 }' top/patches/bases)
	[ "$(find top/patches -name $name.backport | wc -l)" -ge 3 ]
	for base in "${bases[@]}"; do
		BASE=$base LINUX='' "$TOP/scripts/fetch"
		ln -s "$TOP/build/$base" top/build
		BASE=$base FORMAT=debian FAULTS=E4 OUT=before/$base top/scripts/export
	done
	# The longest line that the patch adds once on each base.
	line=$(for base in "${bases[@]}"; do grep -P '^\+\t' "before/$base/perf-extents/$name.patch" | sort | uniq -u; done |
		LINES=${#bases[@]} awk '++seen[$0] == ENVIRON["LINES"] && length > length(best) { best = $0 } END { print best }')
	[ -n "$line" ]
	LINE=$line awk '{ print $0 == ENVIRON["LINE"] ? "+\tone_line_for_all();" : $0 }' "$TOP/patches/annotate/$name.patch" \
		>top/patches/annotate/$name.patch
	for base in "${bases[@]}"; do
		BASE=$base FORMAT=debian FAULTS=E4 OUT=after/$base top/scripts/export
		same "$(diff {before,after}/"$base/perf-extents/$name.patch" | grep '^[<>] +')" "< $line"$'\n> +\tone_line_for_all();'
	done
}

@test "a rule carries a patch to the older bases, and nothing is stored for them" {
	project
	same "$(body 9.1)" 'err = read(parent(map)->dso); if (err) warn(err); count(err);'
	top/scripts/refresh
	same "$(stored)" ''
}

@test "an edit on an older base stores only what differs, and later changes of the shared lines reach it" {
	project
	apply 9.2
	edit 's/warn(err)/complain(err)/'
	same "$(stored)" ./9.2/check.backport
	same "$(grep -v '^File\|^Take' top/patches/9.2/check.backport)" $'<\t\twarn(err);\n>\t\tcomplain(err);'
	same "$(body 9.3)" 'err = read(map__dso(parent(map))); if (err) warn(err); count(err);'
	edit 's/if (err)/if (err < 0)/; s/^\tcount(err);/\ttally(err);\n&/; 1i #include "tally.h"'
	same "$(body 9.1)" 'err = read(parent(map)->dso); if (err < 0) complain(err); tally(err); count(err);'
	grep -q tally.h top/linux/tools/perf/a.c
}

@test "a change of a line that a backport replaces is a conflict, which names the backport" {
	project
	apply 9.2
	edit 's/warn(err)/complain(err)/'
	sed -i 's/warn(err)/warn(-err)/' top/patches/maps/check.patch
	run ! apply 9.1
	has "$output" 'patches/9.2/check.backport:3: '
	has "$output" 'maps/check.patch does not apply to Linux 9.1.0'
}

@test "MEND=1 stops at a conflict, and make refresh stores the mended patch" {
	project
	edit 's/^\tfirst(map);/&\n\tbetween(map);/'
	run ! apply 9.1
	has "$output" 'maps/check.patch does not apply to Linux 9.1.0, in: tools/perf/a.c'
	MEND=1 run -0 apply 9.1
	has "$output" $'+\tbetween(map);'
	grep -q 'count(err)' top/linux/tools/perf/a.c
	edit 's/^\tprimary(map);/&\n\tbetween(map);/'
	same "$(stored)" ./9.1/check.backport
	sed -i 's/between/amid/' top/patches/maps/check.patch
	apply 9.1
	same "$(grep -A 2 primary top/linux/tools/perf/a.c | xargs)" 'primary(map); amid(map); secondary(map);'
}

@test "make refresh goes on to the next conflict, and stores that a base does without an edit" {
	project
	edit 's/^\tfirst(map);/&\n\tbetween(map);/'
	quilt new maps/later.patch
	quilt add tools/perf/a.c
	edit 's/second(map)/last(map)/; s/int err = 0/int err = -1/'
	MEND=1 apply 9.1
	run -0 top/scripts/refresh
	has "$output" 'maps/later.patch does not apply'
	top/scripts/refresh
	same "$(grep -c ^Drop top/patches/9.1/{check,later}.backport -h | xargs)" '1 1'
	same "$(grep -oE 'between|last|-1|count' top/linux/tools/perf/a.c | xargs)" '-1 count'
}

@test "a header is backported too, and a change that is not stored is never thrown away" {
	project
	apply 9.2
	quilt header | sed 's/The message/An older message/; s/^Kind.*/&\nBackport: It differs./' | quilt header -r
	run ! apply 9.3
	has "$output" "Run 'make refresh'"
	top/scripts/refresh
	apply 9.1
	same "$(quilt header)" $'Subject: [PATCH] Check\n\nAn older message.\n\n---\nKind: fix\nBackport: It differs.'
}

@test "a patch that is new on an older base is listed for that base alone" {
	project
	apply 9.2
	quilt new maps/older.patch
	quilt add tools/perf/a.c
	edit 's/return 0/return 1/'
	same "$(<top/patches/series)" $'maps/check.patch\n#maps/older.patch # 9.2'
	grep -q 'return 1' top/linux/tools/perf/a.c
	apply 9.3
	grep -q 'return 0' top/linux/tools/perf/a.c
}

@test "a change in the middle of the series renews the context of the later patches" {
	project
	quilt new maps/later.patch
	quilt add tools/perf/a.c
	edit 's/^\tunlock(map);/\tsettle(map);\n&/'
	quilt pop
	edit 's/count(err)/tally(err)/'
	grep -qx $' \ttally(err);' top/patches/maps/later.patch
	same "$(body 9.1)" 'err = read(parent(map)->dso); if (err) warn(err); tally(err); settle(map);'
}

@test "an edit that fits two places of an older base goes to neither" {
	project
	kernel 9.2 's/map__dso(map)/map->dso/; s/^\treturn err;/\tlock(map);\n\tread(map->dso);\n\tunlock(map);\n&/; s/int err = 0/int err/; /^$/d; s/return err/return -err/'
	run ! apply 9.2
	has "$output" 'maps/check.patch does not apply'
}

@test "files that were saved with CRLF give the same tree, and a damaged one is named with its line" {
	project
	apply 9.2
	edit 's/warn(err)/complain(err)/'
	sed -i 's/$/\r/' top/patches/{series,9.2/*}
	same "$(body 9.1)" 'err = read(parent(map)->dso); if (err) complain(err); count(err);'
	echo 'Tkae: -x' >>top/patches/9.2/check.backport
	run ! apply 9.2
	has "$output" 'check.backport:5: '
}
