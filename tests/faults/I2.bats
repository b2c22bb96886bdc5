#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: After a rebuild, DWARF call graphs are unwound with the new file's tables, and can be wrong
# Harm: names
# Who: Anyone who rebuilds a program between perf record --call-graph dwarf and the report.
# Cause: The unwinder takes the file at the recorded path without comparing its build-id, and the cache only if there is none.
# Risk: The patch reaches report and script on recordings with --call-graph dwarf, where perf unwinds with libdw.
# Risk: A mistake would show as stacks that end in a binary that has not changed.
# Bases: all
# Requires: cc recording x86-64
# Patch: unwind-with-the-recorded-build

load ../lib/fault
load ../lib/replaced

# build BYTES: main() calls leaf() through a function with a frame of that size.
build() {
	show "rm -f work; cc -O2 -g -no-pie -fomit-frame-pointer -Wl,--build-id -DSIZE=$1 work.c -o work"
}

# bats test_tags=proves:unwind-with-the-recorded-build
@test "stacks stay the same when the program is built again" {
	built_with 'libdw-dwarf-unwind' || skip "this perf does not unwind with libdw"
	cat >work.c <<-'END'
		volatile long sum;
		__attribute__((noinline)) void leaf(void) { while (sum < 30000000) sum++; }
		__attribute__((noinline)) int between(void) { volatile char room[SIZE]; room[0] = 0; leaf(); return room[0]; }
		int main(void) { return between() + !sum; }
	END
	build 200
	record -F 499 --call-graph dwarf ./work
	show "HOME=\$PWD perf script --no-inline -F ip,sym | tee before | grep -c ' main$'"
	control "this perf does not unwind even before the change" succeeded
	build 600
	show "HOME=\$PWD perf script --no-inline -F ip,sym | cmp - before"
	expect succeeded
}
