#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The autopkgtest that FORMAT=debian exports. tests/full/update runs it in Debian's source package.

load ../lib/common

setup() { once && isolate; }

@test "the autopkgtest is all text, and judges a perf from its own folder alone" {
	FORMAT=debian FAULTS=M3,R2 OUT=$PWD/debian "$TOP/scripts/export"
	same "$(grep -rIL '' debian/tests; find debian/tests -type l)" ''
	# A debdiff keeps no modes.
	find debian -type f -exec chmod 444 {} +
	command=$(sed -n 's/^Test-Command: //p' debian/tests/perf-extents/control)
	[[ $command == *' M3 R2' ]]
	mkdir artifacts
	AUTOPKGTEST_ARTIFACTS=$PWD/artifacts run -1 sh -c "${command/ \/usr\/bin\/perf* M3/ \"\$STOCK\" M3}"
	has "$output" '2 present, 0 absent'
	has "$(<artifacts/perf-extents/R2.txt)" 'Result: present'
	# One build of perf-replay is enough.
	mkdir bin
	cat >bin/make <<-END
		#!/bin/sh
		ln -s "$INJECTORS" "\$3/build"
	END
	chmod +x bin/make
	PATH=$PWD/bin:$PATH
	run -0 bash debian/tests/perf-extents/run "$PERF" M3 R2
	has "$output" '0 present, 2 absent'
	run -2 bash debian/tests/perf-extents/run /bin/true M3
	sed -i 's/^load /# Requires: no-such-tool\n&/' debian/tests/perf-extents/tests/faults/M3.bats
	run -77 bash debian/tests/perf-extents/run "$PERF" M3
	has "$output" 'no-such-tool is not installed'
}

@test "an autopkgtest replaces an earlier one, and no other folder" {
	"$TOP/scripts/autopkgtest" out M3
	"$TOP/scripts/autopkgtest" out r2
	same "$(ls out/tests/perf-extents/tests/faults)" R2.bats
	run ! "$TOP/scripts/autopkgtest" out Z9
	has "$output" 'there is no fault Z9'
	echo mine >out/tests/perf-extents/control
	run ! "$TOP/scripts/autopkgtest" out M3
	has "$output" 'no export wrote it'
	same "$(<out/tests/perf-extents/control)" mine
}
