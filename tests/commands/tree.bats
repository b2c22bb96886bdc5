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
	printf '%b\n' '$(O)/perf: perf.c' '\t$(CC) -Wall -o $@ $<' '$(O)/perf.o:' \
		'\techo "cmd_$@ := $(CC) -Wall -c -o $@ perf.c" >$(O)/.perf.o.cmd' >"$1/tools/perf/Makefile.perf"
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
	unset LINUX CACHE UPDATE BASE FAULTS TOPIC FORMAT OUT PROVE RESOLUTIONS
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
		while [ "$1" != --faults ]; do shift; done
		for id in $2; do
			case " ${has//$'\n'/ } " in
			*" $id<"*) printf '%s\tnot testable\t-\tE1 hides it\n' "$id" ;;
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

@test "the source's contents choose the base, whatever its version, unless BASE does" {
	project
	kernel tree 7.2.0 's/puts("E1")/printf("E1\\n")/'
	tar -czf tree.tar.gz tree
	PROVE=0 run -0 onto tree.tar.gz E1
	has "$(<out/perf-extents/tell.patch)" 'Refreshed: for Linux 7.2.0, from the series for 6.1'
	BASE=7.3 PROVE=0 run -3 onto tree E1
	kernel tree 6.2.0
	# A patch that has an exact place needs no download.
	rm -r mirror top/build
	PROVE=0 onto tree E1
	has "$(<out/perf-extents/tell.patch)" 'from the series for 7.3'
	same "$(LINUX=tree top/scripts/port --base)" 7.3
}

@test "with PROVE=0 the patches say that they are unproved, and none is written that does not compile" {
	project
	kernel tree 7.2.0 's/^int main(void)/static int free;\n\n&/; s/return 0/return free/'
	PROVE=0 run -3 onto tree M1,E1
	has "$output" 'M1: NOT EXPORTED: prepare.patch, from the series for 7.3, does not compile, in tools/perf/perf.c: '
	has "$output" 'E1: exported, but UNPROVED: it compiles, but PROVE=0'
	lacks "$output" Building
	same "$(listed)" tell:fix
	has "$(<out/perf-extents/tell.patch)" 'Proof: NONE.'
	onto tree E1
	has "$(<out/perf-extents/tell.patch)" 'Proof: on Linux 7.2.0'
}

@test "another word in a changed line is merged, but another statement is not" {
	project
	kernel tree 7.2.0 's/puts("E1");/(void)puts("E1");/'
	PROVE=0 run -0 onto tree E1
	has "$output" 'Read tell.patch with care'
	has "$(pushed tree)" '(void)puts("new");'
	kernel tree 7.2.0 's/puts("E1");/perror("E1");/'
	PROVE=0 run -3 onto tree E1
}

@test "patches/apis gives a patch the source's names, where its condition holds" {
	project
	sed -i 's/^+\tputs("new")/+\tsay("new")/' top/patches/errors/tell.patch
	printf '%s\n' 'If perf.c lacks say(' 'say($1) => puts($1)' '' 'If perf.c has perror(' 'From 7.3' 'In tell perf.c patch' \
		'puts("new"); => puts("new");\n\tperror("kept");' >top/patches/apis
	kernel tree 7.2.0
	PROVE=0 onto tree E1
	same "$(pushed tree | grep -oE 'say|E1|new|kept' | xargs)" new
	kernel tree 7.2.0 's/puts("E1");/perror("E1");/'
	PROVE=0 onto tree E1
	same "$(pushed tree | grep -oE 'say|E1|new|kept' | xargs)" 'new kept'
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

@test "an #include is added beside the source's own" {
	project
	kernel tree 7.2.0 's/^#include <string.h>/&\n#include <errno.h>/'
	PROVE=0 onto tree M1
	same "$(pushed tree | grep -oP '(?<=#include <)\w+' | xargs)" 'stdio string errno stdlib'
}

@test "a fault whose code the source lacks is absent, and its patch is no prerequisite there" {
	project
	kernel old 6.1.0 '/puts("M1")/d; s/puts("E1")/printf("E1\\n")/'
	tar -cJf mirror/linux-6.1.tar.xz old
	(cd mirror && sha256sum linux-* >sha256sums.asc)
	kernel new 7.3.0
	write_patch maps/mend new 's/puts("M1")/puts("mended")/' 2
	sed -i 's/^---$/&\nNeeds: mend/' top/patches/errors/tell.patch
	kernel tree 6.8.0 '/puts("M1")/d'
	PROVE=0 run -0 onto tree M1,E1
	has "$output" 'M1: your Linux 6.8.0 does not have this fault, and needs no patch for it: it lacks the code'
	same "$(listed)" tell:fix
	run -0 onto tree E1
	has "$output" 'Leaving out mend.patch: your perf does not have the fault that it fixes'
	same "$(listed), $(outcomes)" 'tell:fix, E1 proved'
	# The test has the last word: this source has the fault in other code.
	kernel tree 6.8.0 's/puts("M1")/printf("M%d\\n", 1)/'
	run -3 onto tree M1
	has "$output" 'M1: NOT EXPORTED: mend.patch, from the series for 7.3, conflicts'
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

@test "lines that a patch inserts are not inserted again, although others have come beside them" {
	project
	kernel new 7.3.0
	write_patch errors/tell new 's/^\t\/\* four .*/&\n\tfflush(stdout);\n\tfflush(stderr);\n\tfflush(NULL);/' 2
	kernel tree 7.3.1 's/^\t\/\* four .*/&\n\t\/* four *\/\n\tputs("E1");\n\t\/* own *\/\n\tfflush(stdout);\n\tfflush(stderr);\n\tfflush(NULL);/'
	BASE=7.3 PROVE=0 run -1 onto tree E1
	has "$output" 'it has the patches already'
}

@test "a conflict is shown and left in a work tree, and what is mended there is proved and kept" {
	project
	kernel tree 7.3.1 's/puts("M1")/printf("M1\\n")/'
	run -3 onto tree M1,E1
	work=top/resolutions/7.3/mend
	has "$output" "M1: NOT EXPORTED: mend.patch, from the series for 7.3, conflicts in tools/perf/perf.c. Mend it in $PWD/$work,"
	has "$output" $'    <<<<<<< your source\n    \tprintf("M1\\n");'
	same "$(listed), $(outcomes)" 'tell:fix, E1 proved'
	same "$(ls out/perf-extents)" $'series\ntell.patch'
	# Work that is half done stays as it is.
	sed -i 's/ one / begun /' $work/tools/perf/perf.c
	run -3 onto tree M1
	has "$output" 'still has conflict markers'
	sed -i '/^<<<<<<< /,/^=======$/d; s/^>>>>>>> .*/\tundeclared++;/' $work/tools/perf/perf.c
	run -3 onto tree M1
	has "$output" "from your resolution, does not compile, in tools/perf/perf.c: 'undeclared'"
	sed -i /undeclared/d $work/tools/perf/perf.c
	run -0 onto tree M1,E1
	same "$(listed), $(outcomes)" 'prepare:prerequisite mend:fix tell:fix, M1 proved E1 proved'
	has "$(<out/perf-extents/mend.patch)" 'from your resolution'
	# The next release of that source, after make clean.
	rm -r top/build
	kernel tree 7.3.2 's/puts("M1")/printf("M1\\n")/; s/five/later/'
	run -0 onto tree M1
	same "$(pushed tree | grep -oE 'begun|M1|free|later' | xargs)" 'begun free later'
	# One that it does not fit loses none of it.
	kernel tree 7.3.3 's/puts("M1")/fputs("M1\\n", stdout)/'
	run -3 onto tree M1
	grep -q begun top/resolutions/7.3/earlier/mend.*/tools/perf/perf.c
	run -3 onto tree M1
	grep -q begun $work/tools/perf/perf.c
}

@test "a fault whose patches do not link, warn or do not cure it is refused" {
	project
	kernel tree 7.2.0
	sed -i 's/free(NULL)/void missing(void); missing()/' top/patches/maps/mend.patch
	run -3 onto tree M1,E1
	has "$output" 'M1: NOT EXPORTED: mend.patch does not build cleanly, in tools/perf/perf.c: undefined reference'
	same "$(listed), $(outcomes)" 'tell:fix, E1 proved'
	rm -r out
	kernel tree 7.2.0 's/^\treturn 0/\tputs("E1");\n&/'
	sed -i 's/void missing.*()/int unused/' top/patches/maps/mend.patch
	run -3 onto tree M1,E1
	has "$output" "M1: NOT EXPORTED: mend.patch, from the series for 7.3, does not compile, in tools/perf/perf.c: unused variable 'unused'"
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

@test "a fault that another hides is tested once that one is mended" {
	project
	kernel tree 7.2.0 's/^\tmaps();/\tif (!strcmp(mark, "E1"))\n\t\tputs("M1<");\n&/; s/^static void maps/static const char *mark = "E1";\n\n&/'
	printf '%s\n' 'If perf.c has mark =' 'In tell perf.c' 'mark = "E1" => mark = ""' >top/patches/apis
	run -0 onto tree M1,E1
	has "$output" 'Building it with the patches for E1 '
	same "$(outcomes)" 'M1 proved E1 proved'
}

@test "a fault that older bases may have too, without a patch, is not called absent" {
	project
	echo '# Unmended: 6.1' >>top/tests/faults/M1.bats
	kernel tree 6.1.5 's/puts("E1")/printf("E1\\n")/'
	BASE=6.1 PROVE=0 run -3 onto tree M1
	has "$output" 'M1: NOT EXPORTED: only the series for 7.3 can mend it'
	BASE=6.1 top/scripts/fetch
	BASE=6.1 run -1 onto '' M1
	has "$output" 'M1: Linux 6.1 may have this fault, but only the series for 7.3 can mend it.'
}

@test "patches with which an everyday command crashes are refused" {
	project
	kernel tree 7.2.0
	sed -i 's/^+\tputs("new")/+\tputs("crash")/' top/patches/errors/tell.patch
	printf '%s\n' '@test "a command" {' 'if "$PERF" | grep -q crash; then said=present; else said=absent; fi' \
		'printf "# outcome\t%s\t\n" $said >&3' '}' >top/tests/everyday.bats
	run -3 onto tree E1
	has "$output" 'E1: NOT EXPORTED: after tell, perf crashes in a command of tests/everyday.bats'
}

# U6's last patch once declared a variable that only a later patch uses.
@test "perf's own build tells how to compile the patches for a real source" {
	local source=$TOP/build/$BASE/source
	BASE='' LINUX=$source PROVE=0 RESOLUTIONS=resolutions FAULTS=U6 TOPIC='' FORMAT=mbox OUT=out run -0 "$TOP/scripts/export"
	has "$output" 'U6: exported, but UNPROVED: it compiles'
	lacks "$output" 'with care'
}

@test "validate names no patches for a version without a series, and says so" {
	version=$("$STOCK" version | cut -d ' ' -f 3)
	strip -o perf "$STOCK"
	sed -i "s/${version//./\\.}\\x00/4${version:1}\\x00/" perf
	run -1 "$TOP/scripts/validate" --faults R2 ./perf
	has "$output" 'There is no series for this version'
	lacks "$output" 'fix:'
}
