#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: DWARF call graphs stop in a library that was loaded at the address of an unloaded one
# Harm: other
# Who: Anyone who records with --call-graph dwarf a program that unloads and loads libraries.
# Cause: The unwinder keeps each file that it has loaded, also when another is mapped in its place.
# Risk: The patch reaches the DWARF call graphs of each command. A mistake would make them slower, as files are loaded again.
# Affects: Since commit 6b2658b3f36a.
# Bases: >6.12
# Requires: cc recording libdw
# Patch: forget-the-unwind-tables-of-a-library-that-was-replaced

load ../lib/fault
load ../lib/user

# whole_stacks FUNCTION: it has samples, and the stack of each reaches main.
whole_stacks() { awk -v RS= -v name="$1" '$2 == name { n++; if (!/ main\n/) bad = 1 } END { exit bad || !n }' <<<"$output"; }

# bats test_tags=proves:forget-the-unwind-tables-of-a-library-that-was-replaced
@test "each of two libraries at one address is unwound by its own tables" {
	cat >lib.c <<-'END'
		__attribute__((noipa)) static long NAME(void) { for (volatile long i = 0; i < 30000000; i++); return 0; }
		long run(void) { volatile char frame[SIZE]; frame[0] = 1; return NAME() + frame[0]; }
	END
	cat >host.c <<-'END'
		#include <dlfcn.h>
		#include <stdio.h>
		int main(int argc, char **argv) {
			for (int i = 1; i < argc; i++) {
				void *library = dlopen(argv[i], RTLD_NOW);
				long (*run)(void) = dlsym(library, "run");
				printf("%lx\n", (unsigned long)run >> 12);
				run();
				dlclose(library);
			}
		}
	END
	cc -O2 -o host host.c -ldl
	cc -O2 -shared -fPIC -DNAME=first -DSIZE=16 -o a.so lib.c
	cc -O2 -shared -fPIC -DNAME=second -DSIZE=400 -o b.so lib.c
	show 'perf record -q -N -o perf.data -e cpu-clock:u -F 999 --call-graph dwarf,2048 ./host ./a.so ./b.so'
	control "the libraries were not loaded at one address" same "$(uniq -d <<<"$output" | wc -l)" 1
	show 'perf script --no-inline -F ip,sym'
	control "this perf does not unwind even the first library" whole_stacks first
	expect whole_stacks second
}
