#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # dollar signs for inner shells
# shellcheck disable=SC2154 # bats sets stderr
# make install, uninstall, deb and rpm, and the paths that make is given. tests/full/install does the build.

load ../lib/common

setup() { once && isolate; }

# machine UID: a dpkg that has the files in installed/, and an apt that fails as a whole for the package "gone".
machine() {
	mkdir bin installed top
	cp -R "$TOP/scripts" top
	ln -s "$TOP/patches" top
	printf '#!/bin/sh\necho %s\n' "$1" >bin/id
	printf '#!/bin/sh\n[ -e "installed/$4" ] && echo installed\n' >bin/dpkg-query
	cat >bin/apt-get <<-'END'
		#!/bin/bash
		[ "$1" = install ] || exit 0
		[[ " $* " == *' --no-remove '* && " $* " != *' gone '* ]] || exit 100
		for word in "${@:2}"; do [[ $word == -* ]] || touch "installed/$word"; done
	END
	chmod +x bin/*
	PATH=$PWD/bin:$PATH
}

@test "an optional package that apt lacks is named, and costs no other" {
	machine 0
	run -0 --separate-stderr top/scripts/deps --optional one gone two one
	same "$output" gone
	same "$(echo installed/*)" 'installed/one installed/two'
}

@test "without root, optional packages are named and the run goes on" {
	machine 1000
	touch installed/one
	run -0 --separate-stderr top/scripts/deps --optional one two
	same "$output" two
	has "$stderr" 'apt-get install two'
	same "$(echo installed/*)" installed/one
}

# checkout: one whose perf is the files that are named in FILES, as perf's own build is not under test.
checkout() {
	mkdir -p top/{build,tests/{layouts,cases,scenarios,topologies,faults,regressions,lib,replay,inject},patches}
	cp -R "$TOP"/{scripts,Makefile} top
	cp "$TOP/patches/bases" top/patches
	touch top/build/{perf-replay,weave,fail-alloc.so}
	printf '#!/bin/sh\nfor file in $FILES; do install -D /bin/true "$INSTALL_TO$INSTALL_PREFIX/$file"; done\n' >top/scripts/build
	unset DESTDIR MAKEFLAGS WEAVER
}

@test "uninstall takes away what each install brought, and nothing else" {
	checkout
	mkdir -p 'a prefix'/{bin,share/man}
	touch 'a prefix/bin/mine'
	export PREFIX="$PWD/a prefix"
	FILES='bin/perf libexec/perf-core/old share/man/man1/perf.1' top/scripts/install
	FILES='bin/perf share/man/man1/perf.1' top/scripts/install
	[[ -x $PREFIX/bin/perf && ! -e $PREFIX/libexec/perf-core ]]
	make -s -C top uninstall
	same "$(find 'a prefix' -mindepth 1 -printf '%P\n' | sort | xargs)" 'bin bin/mine share share/man'
	run -2 make -s -C top uninstall
	has "$output" 'has left no list of files'
}

@test "a prefix that cannot be written stops make install before anything is fetched or built" {
	checkout
	touch file
	run -2 make -s -C top install PREFIX="$PWD/file/usr"
	has "${lines[0]}" "cannot write in $PWD/file. "
	same "$(echo top/*)" 'top/Makefile top/build top/patches top/scripts top/tests'
}

@test "a path means what it does in the user's shell" {
	checkout
	printf 'show:\n\t@printf "%%s\\n" "$$OUT" "$$PERF" "$$LINUX" "$$PREFIX" "$$DESTDIR"\n' >>top/Makefile
	# shellcheck disable=SC2088 # make expands it
	local settings=(show BASE="$BASE" 'OUT=a $b' PERF=/bin/perf LINUX=git://example.org/linux 'PREFIX=~/my tools')
	run -0 make -s -C top "${settings[@]}"
	same "$output" "$(printf '%s\n' "$PWD/a \$b" /bin/perf git://example.org/linux "$HOME/my tools")"
	# A program that starts make in another folder may leave PWD as it was.
	run -0 env -C top make -s "${settings[@]}"
	same "${lines[0]}" 'a $b'
}

@test "the .deb and the .rpm hold perf beside the distribution's, and need its libraries" {
	hash dpkg-shlibdeps rpmbuild || skip "dpkg-dev or rpm is not installed"
	checkout
	cp "$TOP/COPYING" top
	mkdir top/linux
	printf 'VERSION = 7\nPATCHLEVEL = 3\nSUBLEVEL = 8\n' >top/linux/Makefile
	for format in deb rpm; do FILES=bin/perf SOURCE_DATE_EPOCH=86400 OUT='my packages' top/scripts/package $format; done
	cd 'my packages'
	same "$(dpkg-deb -f ./*.deb Version) $(rpm -qp --qf '%{VERSION}' ./*.rpm)" '7.3.8+extents19700102.000000 7.3.8+extents19700102.000000'
	has "$(dpkg-deb -f ./*.deb Depends)" libc6
	has "$(rpm -qp --requires ./*.rpm)" libc.so.6
	for files in "$(dpkg-deb --fsys-tarfile ./*.deb | tar -t | cut -c2-)" "$(rpm -qpl ./*.rpm)"; do
		has "$files" $'/opt/perf-extents/bin/perf\n'
		same "$(grep '^/usr/bin/.' <<<"$files" | sort | xargs)" "$(echo /usr/bin/perf-extents{,-sru,-validate})"
	done
}
