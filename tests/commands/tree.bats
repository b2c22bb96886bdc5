#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # names with a dollar sign must stay text
# Exporting onto the user's source, on a small project of two bases. Its "perf" prints the faults that it has, and a
# stand-in for validate reads that. tests/full/versions does the same with real sources.

load ../lib/common

setup() { once && isolate; }

# kernel FOLDER VERSION [SED-SCRIPT]
kernel() {
	local major minor sub
	mkdir -p "$1/tools/perf"
	IFS=. read -r major minor sub <<<"$2"
	printf 'VERSION = %s\nPATCHLEVEL = %s\nSUBLEVEL = %s\n' "$major" "$minor" "$sub" >"$1/Makefile"
	echo tools/perf >"$1/tools/perf/MANIFEST"
	printf '$(O)/perf: perf.c\n\t$(CC) -Wall -o $@ $<\n' >"$1/tools/perf/Makefile.perf"
	sed "${3:-}" >"$1/tools/perf/perf.c" <<'END'
#include <stdio.h>
#include <string.h>

static void maps(void)
{
	/* one */
	/* two */
	puts("M1");
	/* three */
}

static void errors(void)
{
	/* four */
	puts("E1");
	/* five */
}

int main(void)
{
	maps();
	errors();
	return 0;
}
END
}

# write_patch PATH FOLDER SED-SCRIPT CONTEXT [NEED]: that change, which is also made in the folder.
write_patch() {
	local file=tools/perf/perf.c
	mkdir -p "top/patches/${1%/*}"
	sed "$3" "$2/$file" >changed
	{
		printf 'From: A <a@example.invalid>\nSubject: [PATCH] %s\n\n---\n%s\n' "${1#*/}" "${5:+Needs: $5}"
		diff -p "-U$4" --label "a/$file" --label "b/$file" "$2/$file" changed || :
	} >"top/patches/$1.patch"
	mv changed "$2/$file"
}

fault() { printf '# %s\n' "Symptom: The symptom of $1" "Bases: $2" "Patch: $3" >"top/tests/faults/$1.bats"; }

project() {
	unset LINUX CACHE UPDATE BASE FAULTS TOPIC FORMAT OUT PROVE
	export KERNEL_MIRROR=mirror CCACHE_DISABLE=1
	mkdir -p top/{patches,tests/faults} mirror
	cp -R "$TOP/scripts" top/
	lend_weave
	printf 'deps validate-tools:\n' >top/Makefile
	printf '#!/bin/sh\n' >top/scripts/autopkgtest
	cat >top/scripts/validate <<-'END'
		#!/bin/bash
		has=$("${!#}")
		echo '# version'
		for id in $4; do
			case " ${has//$'\n'/ } " in
			*" $id? "*) printf '%s\tnot testable\t-\tno terminal\n' "$id" ;;
			*" $id "*) printf '%s\tpresent\n' "$id" ;;
			*) printf '%s\tabsent\n' "$id" ;;
			esac
		done
	END
	printf '7.3\t-\t7.3.0\t-\n6.1\t-\t6.1.0\t7.3\n' >top/patches/bases
	kernel new 7.3.0
	kernel old 6.1.0 's/puts("E1")/printf("E1\\n")/'
	tar -cJf mirror/linux-7.3.tar.xz new
	tar -cJf mirror/linux-6.1.tar.xz old
	(cd mirror && sha256sum linux-* >sha256sums.asc)
	write_patch maps/prepare new 's/^#include <string.h>/&\n#include <stdlib.h>/; s/^\tmaps();/\tmaps(); \/* ready *\//' 1
	write_patch maps/mend new 's/puts("M1")/free(NULL)/; s/ready/done/' 2 prepare
	write_patch errors/tell new 's/puts("E1")/puts("new")/' 1
	printf '%s\n' maps/{prepare,mend}'.patch # 7.3' errors/tell.patch >top/patches/series
	mkdir top/patches/6.1
	printf '%s\n' 'File: tools/perf/perf.c' $'Take: -\tputs("E1");' '@@ static void errors(void)' $' \t/* four */' \
		$'-\tprintf("E1\\n");' $'+\tprintf("old\\n");' $' \t/* five */' >top/patches/6.1/tell.backport
	fault M1 7.3 mend
	fault E1 '7.3 6.1' tell
}

# onto SOURCE FAULTS
onto() { LINUX=$1 FAULTS=$2 FORMAT=debian OUT=out top/scripts/export; }
listed() { sed 's|.*/||; s/\.patch\t/:/' out/perf-extents.list | xargs; }
outcomes() { cut -f 1,2 out/perf-extents.faults | xargs; }
state() { find "$1" -printf '%p %T@ %s\n' | sort; }

# pushed TREE: its perf.c after the export, of which no hunk may need fuzz or an offset.
pushed() {
	rm -rf pushed
	cp -R "$1" pushed
	(cd out && xargs cat <perf-extents/series) | patch -d pushed -p1 -F0 -f >patch.log && lacks "$(<patch.log)" Hunk &&
		cat pushed/tools/perf/perf.c
}

@test "a version between the bases, with patches of its own, gets a proved export and is only read" {
	project
	kernel 'my $tree' 7.2.5 's/ one / distro /; s/^#include <string.h>/#include <strings.h>/'
	before=$(state 'my $tree')
	run -0 onto 'my $tree' M1,e1,M1
	same "$(listed), $(outcomes)" 'prepare:prerequisite mend:fix tell:fix, M1 proved E1 proved'
	same "$(pushed 'my $tree')" "$(sed 's/ one / distro /; s/<string.h>/<strings.h>/' new/tools/perf/perf.c)"
	same "$(state 'my $tree')" "$before"
	same "$(grep -c '^Building' <<<"$output")" 2
	# Their tree with the update, as it is.
	LINUX=pushed run -0 top/scripts/validate-tree --format tsv --faults 'M1 E1'
	has "$output" $'M1\tabsent\nE1\tabsent'
}

@test "a patch comes from the nearest base, or else from the one on which it merges" {
	project
	kernel tree 7.2.0 's/puts("E1")/printf("E1\\n")/'
	tar -czf tree.tar.gz tree
	PROVE=0 run -0 onto tree.tar.gz E1
	has "$(<out/perf-extents/tell.patch)" 'Refreshed: for Linux 7.2.0, from the series for 6.1'
	has "$output" 'E1: exported, but UNPROVED: PROVE=0'
	lacks "$output" Building
	rm top/patches/6.1/tell.backport
	kernel tree 6.8.0
	rm -r mirror top/build
	PROVE=0 onto tree E1
	has "$(<out/perf-extents/tell.patch)" 'from the series for 6.1'
}

@test "a hunk with little context does not land on a lookalike, even if the line beside it has changed" {
	project
	kernel tree 7.3.1 's/four/vier/; s/^#include <string.h>/&\n\nvoid other(void)\n{\n\t\/* four *\/\n\tputs("E1");\n\t\/* five *\/\n}/'
	PROVE=0 run -0 onto tree E1
	has "$output" 'Read tell.patch with care'
	same "$(pushed tree | grep -oE 'E1|vier|new' | xargs)" 'E1 vier new'
	sed -i s/vier/four/ tree/tools/perf/perf.c
	PROVE=0 onto tree E1
	same "$(pushed tree | grep -oE 'E1|new' | xargs)" 'E1 new'
}

@test "an object is added beside the source's own, but not to a list that it lacks" {
	printf '%s\n' 'perf-util-y += a.o' 'perf-util-y += b.o' >base
	sed '1a perf-util-y += new.o' base >patched
	sed 's/b\.o/own.o/' base >renamed
	sed 's/-util//' base >older
	for tree in renamed older; do git merge-file --diff3 $tree base patched || :; done
	run -0 awk -f "$TOP/scripts/lib/neighbours.awk" renamed
	same "$output" "$(printf 'perf-util-y += %s.o\n' a own new)"
	run -1 awk -f "$TOP/scripts/lib/neighbours.awk" older
}

@test "what the source has is left out, even where a later patch rewrote it" {
	project
	kernel tree 7.2.0
	patch -s -d tree -p1 <top/patches/maps/prepare.patch
	PROVE=0 run -0 onto tree M1
	has "$output" 'Leaving out prepare.patch'
	same "$(listed)" mend:fix
	patch -s -d tree -p1 <top/patches/maps/mend.patch
	PROVE=0 onto tree ''
	same "$(listed)" tell:fix
	run -1 onto tree M1
	has "$output" 'M1: your Linux 7.2.0 does not have this fault'
	has "$output" '/out holds is from an earlier export'
}

@test "a fault that conflicts is named with the patch and the file, and none of it is written" {
	project
	kernel tree 7.2.0 's/puts("M1")/printf("M1\\n")/'
	run -3 onto tree M1,E1
	has "$output" 'M1: NOT EXPORTED: maps/mend.patch, of the series for 7.3, conflicts in tools/perf/perf.c.'
	same "$(listed), $(outcomes)" 'tell:fix, E1 proved'
	same "$(ls out/perf-extents)" $'series\ntell.patch'
}

@test "a fault whose patches do not build, warn or do not cure it is refused" {
	project
	kernel tree 7.2.0 's/^int main(void)/static int free;\n\n&/; s/return 0/return free/'
	run -3 onto tree M1,E1
	has "$output" 'M1: NOT EXPORTED: mend.patch does not build cleanly, in tools/perf/perf.c: '
	same "$(listed), $(outcomes)" 'tell:fix, E1 proved'
	rm -r out
	kernel tree 7.2.0 's/^\treturn 0/\tputs("E1");\n&/'
	sed -i 's/free(NULL)/int unused/' top/patches/maps/mend.patch
	run -3 onto tree M1,E1
	has "$output" "M1: NOT EXPORTED: mend.patch does not build cleanly, in tools/perf/perf.c: unused variable 'unused'"
	has "$output" 'E1: NOT EXPORTED: E1 is still present after tell.patch, in tools/perf/perf.c.'
	same "$(ls out)" ''
}

@test "a fault that cannot be tested is exported as unproved, and a source that does not build is an error" {
	project
	kernel tree 7.2.0 's/^\treturn 0/\tputs("E1?");\n&/'
	run -0 onto tree E1
	has "$output" 'E1: exported, but UNPROVED: it builds, but cannot be tested here: no terminal'
	same "$(outcomes)" 'E1 unproved'
	echo broken >>tree/tools/perf/perf.c
	run -1 onto tree E1
	has "$output" 'perf does not build from tree as it is'
	kernel tree 5.4.0
	run -1 onto tree E1
	has "$output" 'is Linux 5.4.0, and no series fits it'
}

@test "validate names no patches for a version without a series, and says so" {
	version=$("$STOCK" version | cut -d ' ' -f 3)
	strip -o perf "$STOCK"
	sed -i "s/${version//./\\.}\\x00/4${version:1}\\x00/" perf
	run -1 "$TOP/scripts/validate" --faults R2 ./perf
	has "$output" 'There is no series for this version'
	lacks "$output" 'fix:'
}
