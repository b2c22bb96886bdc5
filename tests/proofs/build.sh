# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Proofs that need another build than the plain one.

# The feature test must not promise Rust where ar then fails on perf's workload.
use-rust-only-if-ar-can-archive-its-output() {
	needs rustc
	source_tree linux
	rustc --crate-type staticlib -o lib.a linux/tools/perf/tests/workloads/code_with_type.rs &&
		ld -r -o workload.o --whole-archive lib.a || exit 2
	! show 'ar rcs libperf-test.a workload.o' || untestable "this machine's ar can archive Rust's output"
	show 'make -s -C linux/tools/build/feature test-rust.bin 2>/dev/null && echo rust: on || echo rust: OFF'
	[[ $OUT == *OFF ]]
}

# with_llvm: from now on, perf is a build with libLLVM, which it uses to disassemble.
with_llvm() {
	local folder=$PREFIXES/$PREFIX_BUILD/llvm
	needs llvm-config
	if [ ! -x "$folder/perf" ]; then
		source_tree linux
		(
			flock 8
			scratch prefixes/llvm linux
			scratch_build NO_LIBLLVM= && mkdir -p "$folder" && cp "$SCRATCH/perf" "$folder"
		) 8>"$PREFIXES/lock" || exit 2
	fi
	PERF=$folder/perf PATH=$folder:$PATH
	grep -qa libLLVM "$PERF" || untestable "libLLVM's headers are not installed"
}

fail-a-disassembly-that-ran-out-of-memory() {
	with_llvm
	with_work branches
	says_so 'expand_tabs symbol__disassemble_llvm' "perf annotate --stdio $OPTIONS leaf"
}

dont-take-a-short-read-for-a-whole-function() {
	with_llvm
	with_work calls
	cc -O1 -S -o - "$SCENARIOS/work.c" | sed 's/\.size\tleaf, .*/.size leaf, 0x100000/' | cc -no-pie -o work -x assembler -
	cc -w -shared -fPIC -o no-errno.so -x c - <<-'END' || exit 2
		#include <errno.h>
		#include <sys/syscall.h>
		long pread64(int fd, void *buf, long size, long at)
		{
			errno = 0;
			return syscall(SYS_pread64, fd, buf, size, at);
		}
	END
	echo 'With errno at 0 before the read:'
	INJECTOR=$PWD/no-errno.so perf_with ''
	show "perf annotate --stdio $OPTIONS leaf | grep -c ret"
	[ "$OUT" -gt 0 ]
}
