#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # bats sets stderr
# A recording takes no names from another kernel.

load lib/common

# stage LINE...: a recording of three kernel samples, with these lines in its layout.
stage() {
	printf '%s\n' "$@" 'map ffffffff81000000 ffffffff82000000 [kernel.kallsyms]_text' \
		'sym ffffffff81000000 T _text' 'func ffffffff81400000 100 work [kernel.kallsyms]' >layout
	"$REPLAY" stage layout . >/dev/null
}

unnamed_with_one_warning() {
	run -0 --separate-stderr "$PERF" script -F ip,sym,dso
	same "$(awk '{ print $2, $3 }' <<<"$output" | uniq -c | xargs)" '3 [unknown] ([kernel.kallsyms])'
	same "$(grep -c -e --kallsyms <<<"$stderr")" 1
}

# vmlinux RELEASE: a file with a symbol at the samples, for this machine's architecture.
vmlinux() {
	cat >vmlinux.s <<-END
		.globl _text
		_text: .fill 0x400000, 1, 0
		.type planted, @function
		planted: .fill 256, 1, 0
		.size planted, 256
		.section .rodata
		.asciz "Linux version %s"
		.asciz "Linux version $1 (builder)"
	END
	cc -nostdlib -static -Wl,-e,_text -o vmlinux vmlinux.s
}

@test "K1: another build-id" {
	[ -r /sys/kernel/notes ] || skip "this kernel's build-id cannot be read"
	stage "arch $(uname -m)" "release $(uname -r)" 'build-id 00112233445566778899aabbccddeeff00112233'
	unnamed_with_one_warning
	has "$stderr" 00112233445566778899aabbccddeeff00112233
}

@test "K5: another architecture, without a build-id" {
	stage 'arch sparc64' "release $(uname -r)"
	unnamed_with_one_warning
}

@test "K5: another release, without a build-id" {
	stage "arch $(uname -m)" 'release 4.4.4-elsewhere'
	unnamed_with_one_warning
	has "$stderr" 4.4.4-elsewhere
}

@test "K5: a vmlinux that lies about is used only for its own release" {
	stage "arch $(uname -m)" 'release 4.4.4-elsewhere'
	vmlinux 4.4.5-elsewhere
	unnamed_with_one_warning
	vmlinux 4.4.4-elsewhere
	has "$("$PERF" script -F ip,sym)" planted
}

@test "K5: a vmlinux of another architecture is refused, with a warning" {
	stage 'arch sparc64' 'release 4.4.4-elsewhere'
	vmlinux 4.4.4-elsewhere
	run -0 --separate-stderr "$PERF" script -F ip,sym --vmlinux vmlinux
	lacks "$output" planted
	has "$stderr" "is not the recorded kernel's vmlinux"
}

@test "K6: an empty string section does not spoil the header" {
	stage 'arch x86_64'
	# The table of sections follows the data. Its first entry is the host's name.
	read -r offset size < <(od -An -tu8 --endian=little -j40 -N16 perf.data)
	dd if=/dev/zero of=perf.data bs=1 seek=$((offset + size + 8)) count=8 conv=notrunc status=none
	same "$("$PERF" script -F ip --kallsyms kallsyms | wc -l)" 3
}

@test "each perf.data in RECORDINGS opens whole and takes no name from this kernel" {
	[ -n "${RECORDINGS:-}" ] || skip "RECORDINGS is not set"
	local file opened=0
	# perf script does not free the events of some headers.
	export ASAN_OPTIONS=detect_leaks=0
	for file in "$RECORDINGS"/*; do
		[[ -f $file && $(head -c 8 "$file" | tr -d '\0') == @(PERFILE2|2ELIFREP|PERFFILE) ]] || continue
		# An old base refuses the larger attributes of a newer kernel.
		[[ $("$STOCK" report -v -f --header-only -i "$file" 2>&1) != *'more recent and unsupported ABI'* ]] || continue
		echo "$file"
		"$PERF" script -f -G -F ip,sym,dso -i "$file" >samples
		same "$(wc -l <samples)" "$("$REPLAY" count "$file")"
		"$PERF" report -f --stdio -i "$file" >/dev/null
		# One made on this very kernel may have its names.
		[[ $("$PERF" report -f --header-only -i "$file") == *"os release : $(uname -r)"$'\n'* ]] ||
			same "$(awk '$NF ~ /^\(\[kernel/ && $2 != "[unknown]"' samples | head -n 3)" ''
		opened=$((opened + 1))
	done
	[ "$opened" -gt 0 ]
}
