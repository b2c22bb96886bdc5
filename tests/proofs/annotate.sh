# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Proofs of the patches for annotation.

zero-only-the-events-own-histogram() { A4; }
dont-put-references-that-a-branch-never-took() { A6; }
keep-cycles-only-for-the-blocks-that-have-them() { A2; }

keep-a-symbols-samples-in-order-of-their-offset() {
	if [[ $BASE == @(6.1|5.10) ]]; then A1; else A3; fi
}

# An old base finds inlined functions only in a DWARF callchain, so this records one.
dont-merge-an-inlined-function-with-its-neighbour() {
	[ "$BASE" != 7.3 ] || { E3; return; }
	echo 'int spin(void) { for (int i = 0; i < 1 << 26; i++) twice(outer(i)); _exit(0); }' >spin.c
	cc -w -g -Os -no-pie -fno-reorder-functions -fno-toplevel-reorder -fno-ipa-icf -fcf-protection=none \
		-nostartfiles -Wl,-e,spin -o neighbours "$SCENARIOS/neighbours.c" spin.c || exit 2
	perf record -q -e cpu-clock:u -F 3000 --call-graph dwarf,256 ./neighbours || untestable "perf record is not permitted here"
	show "perf report --stdio --inline -g none -s sym | grep -o '... twice[ a-z()]*' | sed 's/ *\$//' | sort"
	[ "$OUT" = $'[.] twice\n[.] twice (inlined)' ]
}

forget-the-last-source-line-with-its-symbol() {
	with_work calls
	clean 'perf annotate --stdio -l -d work'
}

put-the-references-of-a-branch-stack() {
	with_work branches
	frees map__new 'perf annotate --stdio -d work'
}

free-a-symbols-lines-with-it() {
	with_work branches
	frees disasm_line__new "perf report --stdio -s symbol $OPTIONS"
}

make-sure-that-each-event-has-a-histogram() {
	with_work calls '/^sample . cycles/d'
	survives 'annotated_source__alloc_histograms' "perf annotate --stdio $OPTIONS leaf >/dev/null"
}

index-a-symbols-instructions-not-its-bytes() {
	scenario huge 's/ SIZE$/ 40000000/; s/ branch=.*//'
	printf '[annotate]\nmax_symbol_size = 0\n' >config
	PERF_CONFIG=config show 'ulimit -v 4000000; perf annotate --stdio2 huge 2>&1 | grep -E "annotate|memory|75.00"' &&
		[[ $OUT == *75.00* ]]
}

find-an-instruction-by-binary-search() { index-a-symbols-instructions-not-its-bytes; }

find-objdumps-file-line-without-a-regex() {
	with_work calls
	survives 'symbol__init_regexpr' "perf annotate --stdio $OPTIONS leaf >/dev/null"
}

dont-pass-off-part-of-a-function-as-all-of-it() {
	with_work calls
	says_so 'disasm_line__new' "perf annotate --stdio $OPTIONS leaf >/dev/null"
}

name-the-disassembler-as-what-failed() {
	with_work calls
	show 'perf annotate --stdio --objdump true leaf 2>&1 | tail -n 1'
	[[ $OUT == *disassembler* ]]
}

add-a-limit-on-the-size-of-what-is-disassembled() {
	scenario huge 's/ SIZE$/ 40000000/; s/ branch=.*//'
	printf '#!/bin/sh\nexec yes "    1000:\tnop"\n' >endless-objdump
	chmod +x endless-objdump
	LIMIT=5 show 'ulimit -v 500000; perf annotate --stdio --objdump ./endless-objdump huge'
	[[ $OUT == *annotate.max_symbol_size* ]]
}

go-on-when-only-annotation-is-lost() {
	scenario huge
	starving 'symbol__hists' "perf report --stdio -b -s symbol -q" && [[ $OUT == *'[.] huge'* ]]
}

fail-a-report-of-cycles-that-lacks-some-of-them() {
	scenario huge
	! starving block_info__new 'perf diff -c cycles -q perf.data perf.data'
}

dont-take-a-byte-above-127-for-the-end-of-a-file() {
	source_tree linux
	cc -w -fsigned-char -Ilinux/tools/{lib,include} -o lines -x c - <<-'END' || exit 2
		#include <api/io.h>
		int main(void)
		{
			char buf[64], *line = NULL;
			struct io io;
			size_t size;

			io__init(&io, 0, buf, sizeof(buf));
			return io__getline(&io, &line, &size) <= 0 || write(1, line, size) < 0;
		}
	END
	show "printf 'caf\\303\\251 noir\\n' | ./lines | wc -c" && [ "$OUT" = 11 ]
}

dont-wait-forever-for-a-modules-source-line() {
	sections
	LIMIT=5 show 'perf script -F ip,sym,srcline --kallsyms kallsyms'
}
