# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Probes of the names that samples get.

S1() { answers kallsyms function-before-rodata percpu-at-zero far-core-symbol s390-last-symbol; }
S2() { answers kallsyms long-last-function; }
S3() { answers kallsyms top-of-address-space; }
S5() { answers kallsyms arm-mapping-symbols; }
M1() { answers kallsyms overlapping-module-maps arm-last-module-map; }
M2() { answers kallsyms bpf-inside-module-map; }
M3() { answers kallsyms module-sample-first; }
M4() { answers kallsyms init-text-beyond-map; }
K1() { answers cache s390-core; }
K2() { answers other-boot arm-core; }
K3() { answers ko ko-exit-text; }
K4() { answers kcore ko-exit-text; }
# The other half of K8 is in code that only an s390 build has.
K8() { answers kallsyms s390-bpf; }

S4() {
	scenario sizeless
	show 'perf script -F ip,sym' && [[ $OUT == *last_function*'[unknown]' ]]
}

K5() {
	grep -q '^0*[1-9a-f]' /proc/kallsyms || untestable "this machine's kernel addresses are hidden"
	printf '%s\n' 'arch sparc64' 'map ffffffff81000000 ffffffff82000000 [kernel.kallsyms]_text' \
		'want ffffffff81400000 [unknown] *' >.layout
	stage .layout
	# The names would be this machine's, so they are not shown.
	show "perf script -F ip,sym,dso 2>/dev/null | sed 's/ [^[ ][^ ]* (/ A_NAME_OF_THIS_HOST (/'" &&
		[[ $OUT == *'[unknown] ([kernel.kallsyms])' ]]
}

K6() {
	local offset size
	stage "$CASES/null-addresses.case"
	# The table of sections follows the data. Make the first, the host's name, empty.
	read -r offset size < <(od -An -tu8 --endian=little -j40 -N16 perf.data)
	dd if=/dev/zero of=perf.data bs=1 seek=$((offset + size + 8)) count=8 conv=notrunc status=none
	show "perf script -F ip $OPTIONS"
}

K7() {
	perf kallsyms schedule >/dev/null 2>&1 || untestable "perf kallsyms cannot read this machine's symbols"
	echo 'bare 4096 0 - Live 0xffffffffff000000' >modules
	cp "$INJECTORS/fake-modules.so" .
	show "$(! is_sanitized || echo 'ASAN_OPTIONS=verify_asan_link_order=0 ')LD_PRELOAD=./fake-modules.so FAKE_MODULES=modules perf kallsyms no_such_symbol"
	[[ $OUT == *'not found'* && $OUT != *'Failed to load map'* ]]
}
