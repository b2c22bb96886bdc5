# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Proofs of the patches for symbols and maps.

dont-use-proc-kallsyms-for-another-build-id() {
	stage --route cache "$CASES/s390-core.case"
	# Another name would be this machine's, so it is not shown.
	show "perf script -F ip,sym | sed -E '/ (work|.unknown.)\$/!s/[^ ]+\$/A_NAME_OF_THIS_HOST/'" && [[ $OUT == *' work' ]]
}

test-the-relocated-address-against-the-kernel-map() { K2; }
accept-an-empty-section-for-a-string-feature() { K6; }
dont-warn-about-each-map-that-has-no-symbols() { K7; }
byte-swap-ksymbol-records() { K8; }
ignore-arms-mapping-symbols-in-kallsyms() { S5; }
ignore-local-labels-in-kallsyms() { answers kallsyms local-labels; }
trim-recorded-kernel-maps-at-the-next-map() { answers kallsyms arm-last-module-map overlapping-module-maps; }
let-a-ksymbol-range-split-the-map-around-it() { answers kallsyms bpf-inside-module-map bpf-struct-ops; }
load-the-kernels-symbols-before-a-modules() { M3; }
give-ends-to-the-symbols-of-vmlinuxs-other-sections() { answers vmlinux report-ppc64-annotate; }
end-a-sizeless-elf-symbol-with-its-section() { S4; }
dont-wrap-when-rounding-a-symbols-end() { S3; }
end-a-modules-kallsyms-symbols-by-its-map() { answers kallsyms long-last-function freed-init-symbol; }
keep-the-core-kernels-symbols-out-of-gaps() { answers kallsyms function-before-rodata percpu-at-zero; }
name-modules-with-kallsyms-from-another-boot() { answers other-boot two-modules; }
dont-use-proc-kallsyms-for-another-architecture-or-release() { K5; }
name-modules-from-kallsyms-beside-a-vmlinux() { answers vmlinux two-modules; }
map-a-modules-sections-where-the-kernel-put-them() { K3; }
keep-the-module-maps-when-reading-from-kcore() { K4; }
find-the-function-around-a-nested-symbol() { answers vmlinux nested-function; }

dont-map-a-modules-init-text-with-its-text() {
	stage --route ko "$CASES/ko-exit-text.case"
	show "perf script -F ip,sym $OPTIONS" && [[ $OUT == *disk_read* && $OUT != *disk_init* ]]
}

record-the-kernel-map-up-to-the-images-end() {
	printf '%s\n' 'c000000000000000 T _text' 'c000000000010000 T work' >kallsyms
	echo 'first 65536 0 - Live 0xc008000000000000' >modules
	perf kvm --guest --guestkallsyms=kallsyms --guestmodules=modules record -e cpu-clock:u -o perf.data true >/dev/null 2>&1 ||
		untestable "perf record is not permitted here"
	show "perf report -D | grep -o '.0xc000000000000000(.*) @'" && [[ $OUT == *'(0x11000)'* ]]
}

# A recording of another architecture without a build-id, and a vmlinux of this one.
foreign() {
	printf '%s\n' 'arch sparc64' 'release 4.4.4' 'map ffffffff81000000 ffffffff82000000 [kernel.kallsyms]_text' \
		'want ffffffff81000008 [unknown] *' >.layout
	stage .layout
	printf '%s\n' '.globl _text' '_text: nop' '.type planted, @function' 'planted: .fill 256, 1, 0' '.size planted, 256' |
		cc -nostdlib -static -Wl,-e,_text -o other -x assembler -
}

say-which-kernel-has-no-symbols() {
	foreign
	show 'perf script -F ip,sym' && [[ $OUT == *'sparc64 4.4.4'* ]]
}

reject-a-vmlinux-or-module-of-another-kernel() {
	foreign
	show 'perf script -F ip,sym --vmlinux other' && [[ $OUT == *'[unknown]' ]]
}

say-when-the-given-vmlinux-is-of-no-use() {
	foreign
	show 'perf script -F ip,sym --vmlinux other' && [[ $OUT == *other*vmlinux* ]]
}

sections() {
	needs objdump
	[ "$(uname -m)" = x86_64 ] || untestable "the module is x86-64 code"
	stage "$SCENARIOS/sections.case"
	cc -c -g -o mod.ko "$SCENARIOS/sections.s"
}

disassemble-only-the-functions-section-of-a-module() {
	sections
	show "perf annotate --stdio leave 2>&1 | grep 'Disassembly of section'" && [[ $OUT == *.exit.text: && $OUT != *$'\n'* ]]
}

add-kallsyms() {
	sections
	show 'perf annotate --stdio --kallsyms kallsyms leave 2>&1 | grep -E "Error|100.00"' && [[ $OUT == *int3* ]]
}

accept-kcore-where-a-modules-map-starts-at-its-text() {
	stage --route kcore "$CASES/s390-module.case"
	show "perf script -v -F ip,sym $OPTIONS 2>&1 | grep -o 'Using .* for [a-z ]*'" && [[ $OUT == *kcore* ]]
}

# It compiles s390's file for this machine.
check-the-address-of-a-modules-text() {
	source_tree linux
	cc -w -D_GNU_SOURCE -Ilinux/tools/{perf,perf/util,perf/util/include,include,lib,lib/api,lib/perf/include,arch/x86/include} \
		-ffunction-sections -Wl,--gc-sections -o module-text "$DATA/proofs/module-text.c" \
		linux/tools/perf/arch/s390/util/machine.c linux/tools/lib/api/{fs/fs,debug}.c || exit 2
	mkdir -p sys/module/disk/sections
	echo 0x0000000000000000 >sys/module/disk/sections/.text
	SYSFS_PATH=$PWD/sys show ./module-text && [ "$OUT" = '[disk] starts at 0x3ff80000000, and has 0x2000 bytes' ]
}

dont-describe-a-shell-test-by-its-licence() {
	mkdir -p tests/shell
	printf '%s\n' '#!/bin/sh' '# SPDX-License-Identifier: GPL-2.0' '# A test of ours' >tests/shell/ours.sh
	chmod +x tests/shell/ours.sh
	show 'perf test list 2>&1 | tail -n 1' && [[ $OUT == *'A test of ours' ]]
}
