#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016 # dollar signs for inner shells
# shellcheck disable=SC2154 # bats sets stderr
# The optional packages of make install. tests/full/install does the build.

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
