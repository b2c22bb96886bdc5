#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Annotation, in what belongs to no one fault.

load lib/fault
load lib/proof

@test "the limit takes a suffix, and a bad one is an error message" {
	scenario huge
	printf '[annotate]\nmax_symbol_size = 1k\n' >.perfconfig
	has "$("$PERF" annotate --stdio huge 2>&1)" 'is 4096 bytes long, and annotate.max_symbol_size is 1024'
	printf '[annotate]\nmax_symbol_size = lots\n' >.perfconfig
	has "$("$PERF" annotate --stdio small 2>&1)" "bad config value for 'annotate.max_symbol_size'"
}

@test "data types: a symbol over the limit is told" {
	has_option annotate --data-type || skip "this perf has no data types"
	scenario branches ko 'sample 1 cycles leaf+12 data=table'
	printf '[annotate]\nmax_symbol_size = 8\n' >.perfconfig
	has "$("$PERF" annotate --stdio --data-type -d work 2>&1)" 'annotate.max_symbol_size is 8'
}

# as_stock PERF-ARGUMENT...: both take their lines from addr2line, as stock 7.3 finds none in a PIE with libdw (L1).
as_stock() {
	printf '[addr2line]\nstyle = addr2line\n' >.perfconfig
	"$STOCK" "$@" >stock.out 2>/dev/null || skip "stock perf fails on this"
	"$PERF" "$@" >ours.out
	[ "$(rows -c ours.out)" -gt 1 ]
	cmp <(grep -v '^# (' stock.out) <(grep -v '^# (' ours.out)
}

@test "on an ordinary recording, the output is stock's byte for byte" {
	EDIT='/instructions/d' scenario calls
	as_stock annotate --stdio -l -d work
	as_stock annotate --stdio2 -d work
}

@test "so it is with branch stacks, for IPC, and for blocks and their cycles" {
	scenario branches
	as_stock annotate --stdio -l -d work
	as_stock annotate --stdio2 -d work
	as_stock report --stdio -s symbol --kallsyms kallsyms
	as_stock report --stdio --total-cycles --kallsyms kallsyms
	as_stock diff -c cycles --cycles-hist --kallsyms kallsyms perf.data perf.data
}

@test "on real branch stacks, the output is stock's" {
	local file=${RECORDINGS:-}/perf.data.branch-4.14
	[ -f "$file" ] || skip "RECORDINGS has no perf.data.branch-4.14"
	as_stock report -f --stdio -b -s symbol --kallsyms /dev/null -i "$file"
}

# bats test_tags=proof, proves:dont-take-a-short-read-for-a-whole-function
@test "a short read is not taken for a whole function, with errno at 0 before it" {
	with_llvm
	fixed_scenario calls
	cc -O1 -S -o - "$SCENARIOS/work.c" | sed 's/\.size\tleaf, .*/.size leaf, 0x100000/' | cc -no-pie -o work -x assembler -
	cc -w -shared -fPIC -o no-errno.so -x c - <<-'END'
		#include <errno.h>
		#include <sys/syscall.h>
		long pread64(int fd, void *buf, long size, long at)
		{
			errno = 0;
			return syscall(SYS_pread64, fd, buf, size, at);
		}
	END
	perf_with "$PWD/no-errno.so"
	show "perf annotate --stdio leaf | grep -c ret"
	expect succeeded
}
