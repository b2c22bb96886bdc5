#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A PLT stub gets another function's name, or none
# Harm: names
# Who: Anyone who profiles a program that often calls into shared libraries.
# Cause: perf takes the nth entry of an assumed size for the stub of the nth relocation, which many linkers and options
# Cause: make untrue. It does not look for stubs at all in a program that defines no dynamic symbol.
# Risk: These patches reach every command that loads the symbols of a program or library.
# Risk: A mistake would show as wrong or missing names that end in @plt, or as a function that ends too early.
# Bases: all
# Requires: x86-64 cc objdump readelf awk
# Patch: add-decoders-of-plt-stubs
# Patch: find-a-files-plt-stubs-and-their-relocations
# Patch: name-a-plt-stub-by-its-slot
# Patch: name-the-stubs-of-a-program-without-symbols
# Patch: name-the-call-stubs-of-ppc64
# Patch: name-the-glink-entries-of-ppc64
# Patch: dont-take-a-word-for-a-plt-entry
# Patch: survive-damaged-plt-relocations

# The files are linked here. Their recordings are reconstructed, and "expected" is from objdump and the relocations.
load ../lib/fault

# build FILE OPTION...: link tests/scenarios/stubs.c.
build() {
	fresh_folder
	"${COMPILER:-cc}" -O1 -fPIC -nostdlib -o "$1" "$SCENARIOS/stubs.c" "${@:2}"
}

# show_stubs [FILTER]: each stub's true name, and beside it perf's.
show_stubs() {
	show "perf script -F ip,sym $OPTIONS >names && paste expected names | awk '\$2 ~ /@plt/ { print \$2, \$4 }' | uniq${1:+ | $1}"
	control "this perf cannot read the recording" succeeded
}

# stubs_are AWK-CONDITION: there is a stub among perf's messages, and each has an answer for which that holds.
stubs_are() { awk '$1 ~ /@plt$/ { stubs++; if (NF != 2 || !('"$1"')) bad = 1 } END { exit bad || !stubs }' <<<"$output"; }
# shellcheck disable=SC2016 # for awk
all_named() { stubs_are '$1 == $2'; }
# shellcheck disable=SC2016 # for awk
none_misnamed() { stubs_are '$1 == $2 || $2 == "[unknown]" || $2 == ".plt"'; }

# expect_stubs FILE NAME: perf names each of its stubs, and NAME has one.
expect_stubs() {
	stage "$1"
	control "$1 has no stub of $2" grep -q " $2@plt" expected
	show_stubs
	expect all_named
}

# put FILE OFFSET BYTES
put() { printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

# The offset of that section's header in an i386 file.
header_of() {
	local index table
	index=$(readelf -SW "$1" | sed -n "s/^ *\\[ *\\([0-9]*\\)\\] $2 .*/\\1/p")
	table=$(readelf -h "$1" | awk '/Start of section headers/ { print $5 }')
	echo $((table + 40 * index))
}

# The address of each "push $n" in .plt.
lazy_parts() { objdump -d -j .plt "$1" | awk '/\tpush +\$/ { print $1 }' | tr -d :; }

# bats test_tags=proves:name-a-plt-stub-by-its-slot
@test "stubs keep their own names where the relocations are in another order, or more" {
	printf '%s\n' '__thread int one, two;' 'int sum(void) { return one + two; }' >variables.c
	build library.so -shared -Wl,-Bsymbolic -fcf-protection=none -mtls-dialect=gnu2 variables.c
	expect_stubs library.so first
}

# bats test_tags=proves:name-the-stubs-of-a-program-without-symbols
@test "a stripped program that defines no dynamic symbol has its stubs named" {
	build callees.so -shared -DCALLEES
	build program -s ./callees.so
	expect_stubs program first
}

@test "i386's stubs are named in .plt, .plt.sec and .plt.got, and so are those of an IFUNC" {
	build library.so -m32 -shared -fcf-protection=none
	expect_stubs library.so taken
	build library.so -m32 -shared -fcf-protection
	expect_stubs library.so taken
	build program -m32 -static -fno-pic -Wl,--unresolved-symbols=ignore-all
	expect_stubs program chosen
}

# bats test_tags=proves:dont-take-a-word-for-a-plt-entry
@test "a PLT of an unknown layout gets no wrong name" {
	build library.so -m32 -shared -fcf-protection=none
	stage library.so
	# It becomes a file for SuperH. Its entry size is a word, as GNU ld states it for i386 too.
	put root/code 18 '\x2a'
	put root/code $(($(header_of library.so .plt) + 36)) '\x04'
	show_stubs
	expect none_misnamed
}

# bats test_tags=proves:survive-damaged-plt-relocations
@test "damaged PLT relocations do not crash perf" {
	local machine header first damage
	build library.so -m32 -shared -fcf-protection=none
	stage library.so
	header=$(header_of library.so .rel.plt)
	first=$(od -An -tu4 -j $((header + 16)) -N4 library.so)
	# As a file for i386 and for SPARC: entries without a size, entries of one byte, and a symbol that is not there.
	for machine in '\x03' '\x02'; do
		for damage in "$((header + 36)) \\x00" "$((header + 36)) \\x01" "$((first + 5)) \\xff\\xff\\xff"; do
			cp library.so root/code
			put root/code 18 "$machine"
			put root/code "${damage% *}" "${damage#* }"
			show "perf script -F ip,sym $OPTIONS >names"
			expect succeeded
		done
	done
}

# bats test_tags=ours
@test "both parts of a stub with IBT have its name where gold puts them in one section" {
	needs ld.gold
	build library.so -shared -fcf-protection -fuse-ld=gold
	expect_stubs library.so first
	control "gold made no separate part that binds a stub" test -n "$(lazy_parts library.so)"
	new_folder
	printf '%s\n' 'pid 1' "map 0 10000 0 0 $(realpath ../1/library.so)" "sample $(lazy_parts ../1/library.so | xargs)" >process
	perf-replay process process perf.data
	show 'perf script -F ip,sym'
	expect same "$(awk '{ print $2 }' <<<"$output" | xargs)" \
		"$(readelf -rW ../1/library.so | awk '/JUMP_SLOT/ { print $5 "@plt" }' | xargs)"
}

# expect_ppc64 head|tail: lld puts the stubs of the six functions first, and then their entries of glink.
expect_ppc64() {
	needs clang ld.lld
	objdump -i | grep -q powerpc || skip "binutils-multiarch is not installed"
	COMPILER=clang build library.so -shared -s -fuse-ld=lld --target=powerpc64le-linux-gnu
	stage library.so
	control "binutils does not find twelve stubs" same "$(grep -c @plt expected)" 36
	show_stubs "$1 -n 6"
	expect all_named
}

# bats test_tags=ours, proves:name-the-call-stubs-of-ppc64
@test "the stubs among ppc64's functions are named" {
	expect_ppc64 head
}

# bats test_tags=ours, proves:name-the-glink-entries-of-ppc64
@test "the entries of ppc64's glink are named" {
	expect_ppc64 tail
}

# bats test_tags=ours
@test "lld's stubs are named on five architectures, with their hardening options" {
	local options COMPILER=clang
	needs clang ld.lld
	objdump -i | grep -q aarch64 || skip "binutils-multiarch is not installed"
	for options in 'x86_64-linux-gnu -Wl,-z,retpolineplt' 'i686-linux-gnu -Wl,-z,retpolineplt' armv7a-linux-gnueabihf \
		'aarch64-linux-gnu -mbranch-protection=standard -Wl,-z,pac-plt' 'riscv64-linux-gnu -mno-relax'; do
		# shellcheck disable=SC2086 # its words
		build library.so -shared -s -fuse-ld=lld --target=$options
		expect_stubs library.so first
	done
}

# bats test_tags=ours
@test "lld's RISC-V stubs with landing pads are named" {
	local COMPILER=clang plt at word
	needs clang ld.lld
	objdump -i | grep -q riscv || skip "binutils-multiarch is not installed"
	build library.so -shared -s -fuse-ld=lld --target=riscv64-linux-gnu -mno-relax
	stage library.so
	control "library.so has no stub of first" grep -q ' first@plt' expected
	# Reconstructed, as only a new lld makes them: each stub moves behind an lpad, and uses t2 in place of t3.
	load ../lib/user
	plt=$(section_offset library.so .plt)
	for ((at = plt + 32; $(od -An -tu4 -j$at -N4 library.so) % 4096 == 0xe17; at += 16)); do
		read -r -a word < <(od -An -tu4 -j$at -N8 library.so)
		word=(0x17 $((word[0] & ~0xfff | 0x397)) $((((word[1] >> 20) - 4 & 0xfff) << 20 | 0x3b383)) 0x38367)
		overwrite root/code $at "$(printf '%08x\n' "${word[@]}" | sed -E 's/(..)(..)(..)(..)/\\x\4\\x\3\\x\2\\x\1/' | tr -d '\n')"
	done
	control "no stub was rewritten" test $at -gt $((plt + 32))
	show_stubs
	expect all_named
}

# bats test_tags=ours
@test "perf test: PLT stubs" {
	needs_patch check-the-decoders-of-plt-stubs
	perf_test 'PLT stubs'
}
