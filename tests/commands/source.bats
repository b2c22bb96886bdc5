#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # names with a dollar sign must stay text
# Getting the source and applying the series, in a copy of the scripts, with a tiny kernel.

load ../lib/common

setup() { once && isolate; }

# kernel VERSION [LINE]: a tree, and its tarball in mirror/.
kernel() {
	mkdir -p "linux-$1/tools/perf" mirror/v7.x
	IFS=. read -r major minor sub <<<"$1"
	printf 'VERSION = %s\nPATCHLEVEL = %s\nSUBLEVEL = %s\n' "$major" "$minor" "$sub" >"linux-$1/Makefile"
	echo tools/perf >"linux-$1/tools/perf/MANIFEST"
	printf '%s\n' one "${2:-two}" three >"linux-$1/tools/perf/a.c"
	echo old >"linux-$1/tools/perf/b.c"
	tar -cJf "mirror/v7.x/linux-$1.tar.xz" "linux-$1"
	(cd mirror/v7.x && sha256sum linux-* >sha256sums.asc)
}

project() {
	unset LINUX CACHE UPDATE BASE
	export KERNEL_MIRROR=$PWD/mirror
	mkdir -p top/patches
	cp -a "$TOP"/{Makefile,scripts} top/
	lend_weave
	printf '%s\t-\t%s\t%s\n' 7.3 7.3.8 - 6.1 6.1.1 7.3 >top/patches/bases
	printf '%s\n' '--- a/tools/perf/b.c' '+++ b/tools/perf/b.c' '@@ -1 +1 @@' -old +new >top/patches/b.patch
	printf '%s\n' '--- a/tools/perf/a.c' '+++ b/tools/perf/a.c' '@@ -1,3 +1,3 @@' ' one' -two +TWO ' three' \
		>top/patches/a.patch
	printf '%s\n' b.patch a.patch >top/patches/series
	kernel 7.3.8
}

apply() { make -s -C top apply "$@"; }
state() { find "$1" -type f -printf '%p %T@ %s\n' | sort; }

@test "apply works from a mirror, changes nothing the second time, and then needs no mirror" {
	project
	apply
	grep -qx TWO top/linux/tools/perf/a.c
	same "$(cd top/linux && quilt --quiltrc - applied | xargs -n 1 basename | xargs)" 'b.patch a.patch'
	before=$(state top/linux)
	rm -r mirror
	apply
	same "$(state top/linux)" "$before"
}

@test "a tarball with the wrong checksum is refused, and not kept" {
	project
	echo more >>mirror/v7.x/linux-7.3.8.tar.xz
	run ! apply
	has "$output" checksum
	[ ! -e top/linux ]
	kernel 7.3.8
	apply
}

@test "an interrupted download or unpack is recovered" {
	project
	apply
	for folder in top/build/cache/tarballs*; do
		mkdir "$folder/partial-7.3"
		head -c 50 "$folder/linux-7.3.8.tar.xz" >"$folder/partial-7.3/linux-7.3.8.tar.xz"
		rm "$folder/linux-7.3.8.tar.xz"
	done
	mv top/build/7.3/source{,.partial}
	rm -r top/linux top/build/7.3/source.partial/tools
	apply
	grep -qx TWO top/linux/tools/perf/a.c
}

@test "LINUX takes a tree, a tarball and a git URL, and leaves them alone" {
	project
	mv linux-7.3.8 'my $tree'
	git -C 'my $tree' init -q
	git -C 'my $tree' add .
	git -C 'my $tree' -c user.name=test -c user.email=test@example.invalid commit -qm tree
	before=$(state 'my $tree/tools')
	for linux in "$PWD/my \$tree" "$PWD/mirror/v7.x/linux-7.3.8.tar.xz" "file://$PWD/my \$tree"; do
		rm -rf top/linux top/build
		apply "LINUX=$linux" KERNEL_MIRROR=/nowhere
		grep -qx TWO top/linux/tools/perf/a.c
	done
	same "$(state 'my $tree/tools')" "$before"
	run ! apply LINUX=/nowhere
	has "$output" 'is not a tree, a tarball or a git URL'
}

@test "LINUX picks the series by its version, and says so if none fits" {
	project
	sed -i 's/^a.patch/& # >6.1/' top/patches/series
	kernel 6.1.5
	kernel 4.19.1
	for linux in linux-6.1.5 mirror/v7.x/linux-6.1.5.tar.xz; do
		rm -rf top/linux
		run -0 apply "LINUX=$PWD/$linux"
		has "$output" 'Linux 6.1.5 with 1 patches'
	done
	run ! apply "LINUX=$PWD/linux-4.19.1"
	has "$output" 'is Linux 4.19.1, and no series fits it. There are: 7.3 6.1'
}

@test "a conflict names the patch and the file, and leaves the tree as it was" {
	project
	apply
	before=$(state top/linux)
	kernel 7.3.9 other
	run ! apply UPDATE=1
	has "$output" 'a.patch does not apply to Linux 7.3.9, in: tools/perf/a.c'
	same "$(state top/linux)" "$before"
}

@test "a patch that needs fuzz is a conflict" {
	project
	sed -i s/one/uno/ linux-7.3.8/tools/perf/a.c
	run ! apply "LINUX=$PWD/linux-7.3.8"
	[ ! -e top/linux ]
}

@test "a newer release is named, and a patch that it contains is skipped" {
	project
	kernel 7.3.10 TWO
	run -0 apply
	has "$output" 'trying 7.3.10'
	has "$output" 'Skipping a.patch'
	grep -qx new top/linux/tools/perf/b.c
}

@test "unrefreshed edits are never thrown away, and refreshed ones go on" {
	project
	apply
	echo mine >>top/linux/tools/perf/a.c
	apply
	echo '# changed' >>top/patches/series
	run ! apply
	has "$output" tools/perf/a.c
	grep -qx mine top/linux/tools/perf/a.c
	(cd top/linux && quilt --quiltrc - refresh)
	apply
	grep -qx mine top/linux/tools/perf/a.c
}

@test "without root, missing packages are listed and nothing is installed" {
	project
	mkdir bin
	printf '#!/bin/sh\necho 1000\n' >bin/id
	printf '#!/bin/sh\ntouch "%s/ran"\n' "$PWD" >bin/apt-get
	chmod +x bin/*
	echo 'build no-such-package no-such-command' >>top/scripts/packages
	PATH=$PWD/bin:$PATH run ! apply
	has "$output" 'apt-get install no-such-package'
	[ ! -e ran ]
}

@test "a folder that the new source lacks does not stay behind" {
	project
	cp -a linux-7.3.8 older
	mkdir -p older/tools/perf/models/gone
	echo '[]' >older/tools/perf/models/gone/events.json
	apply "LINUX=$PWD/older"
	[ -d top/linux/tools/perf/models/gone ]
	apply
	[ ! -e top/linux/tools/perf/models ]
}
