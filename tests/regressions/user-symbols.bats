#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Where the symbols of programs and libraries end, in odd files. The recordings are reconstructed.
# Requires: x86-64 cc objcopy readelf

load ../lib/fault
load ../lib/user

# bare NAME BODY: a global function without a size. sized NAME BODY [TYPE]: a global symbol with one.
bare() { echo ".globl $1; .type $1, @function; $1: $2"; }
sized() { echo ".globl $1; .type $1, @${3:-function}; $1: $2; .size $1, . - $1"; }

# shows_names NAME...: perf gives the samples these names.
shows_names() {
	show 'perf script -F ip,sym'
	expect names_are "$@"
}

# symbol_entry FILE TABLE NAME: where that symbol's entry is.
symbol_entry() {
	local number
	number=$(readelf -sW "$1" | awk -v table="'$2'" -v name="$3" '/^Symbol table/ { on = $3 == table } on && $NF == name { print $1 + 0 }')
	echo $(($(section_offset "$1" "$2") + 24 * number))
}

@test "a symbol at the end of its section has the offset 0 at its own address" {
	link_asm lib.so -shared <<-END
		$(sized work "$(code 16)")
		.section .rodata; .fill 16
		.globl last_of_data; .type last_of_data, @object; last_of_data:
		.section .more, "a"; .fill 16
	END
	sample_in lib.so last_of_data last_of_data+1
	show 'perf script -F ip,sym,symoff'
	expect matches_line ' last_of_data[+]0x0$'
	expect not matches '\+0x[0-9a-f]{8}'
}

# bats test_tags=ours
@test "but it does not name the code that begins the next section" {
	link_asm lib.so -shared <<-END
		.section .first_text, "ax"; $(sized work "$(code 16)"); .globl end_of_first; end_of_first:
		.section .second_text, "ax"; hidden: $(code 16)
	END
	sample_in lib.so work hidden hidden+1
	objcopy --strip-all lib.so
	shows_names work '[unknown]' '[unknown]'
}

@test "functions without a size keep their code when their section's number is stale" {
	local entry entries shift text
	link_asm lib.so -shared <<-END
		.section .init, "ax"; $(code 16)
		.text; $(bare first "$(code 64)"); $(bare second "$(code 64)")
		.section .fini, "ax"; $(code 16)
	END
	sample_in lib.so first first+3f second+3f
	objcopy --strip-all lib.so
	entries=("$(symbol_entry lib.so .dynsym first)" "$(symbol_entry lib.so .dynsym second)")
	text=$(od -An -tu2 -N2 -j $((entries[0] + 6)) lib.so)
	for shift in -2 -1 1; do
		for entry in "${entries[@]}"; do
			overwrite lib.so $((entry + 6)) "$(printf '\\x%02x' $((text + shift)))"
		done
		shows_names first first second
	done
}

@test "with all symbols there, a function keeps its code before, between and behind its unwind entries" {
	local assembly option
	assembly="$(bare late "$(code 4); $(framed 64)"); $(bare two "$(framed 64); $(code 8); $(framed 64); $(code 8)")"
	assembly+="; $(bare _start "$(code 1)")"
	for option in -shared -static; do
		new_folder
		link_asm work $option <<<"$assembly"
		sample_in work late late+20 two+44 two+50 two+8c
		shows_names late late two two two
	done
}

# bats test_tags=ours
@test "it does end with its entry where local symbols were discarded" {
	needs libdw
	local assembly
	assembly="$(bare stub "$(framed 16)"); hidden: $(framed 16); $(sized last "$(framed 16)")"
	link_asm lib.so -shared <<<"$assembly"
	sample_in lib.so stub+f hidden last
	objcopy --discard-all lib.so
	shows_names stub '[unknown]' last
	# The linker leaves its own locals. The entry behind "last" shows what is missing.
	link_asm lib.so -shared -Wl,-x <<<"$assembly; $(framed 16)"
	shows_names stub '[unknown]' last
}

# bats test_tags=ours
@test "a second entry has no name once stripped, as the file is then the same as with a static function there" {
	needs libdw
	link_asm two.so -shared -Wl,--build-id=none <<<"$(bare stub "$(framed 16); $(framed 16)"); $(sized last "$(framed 16)")"
	link_asm lib.so -shared -Wl,--build-id=none <<<"$(bare stub "$(framed 16)"); hidden: $(framed 16); $(sized last "$(framed 16)")"
	sample_in lib.so stub+f hidden last
	objcopy --strip-all two.so
	objcopy --strip-all lib.so
	cmp two.so lib.so
	shows_names stub '[unknown]' last
}

@test "the entries that gold leaves of discarded functions cut no other short" {
	needs ld.gold
	{
		echo ".cfi_sections .debug_frame; .text; $(bare kept "$(code 200)")"
		echo ".section .text.unused, \"ax\"; .rept 400; $(framed 9); .p2align 4; .endr"
	} | link_asm lib.so -shared -fuse-ld=gold -Wl,--gc-sections
	control "gold left no start in the discarded entries" grep -q 'pc=0*1000\.\.' <(readelf -wf lib.so)
	sample_in lib.so kept kept+40 kept+c7
	shows_names kept kept kept
	objcopy --strip-all --keep-section .debug_frame lib.so
	shows_names kept kept kept
}

# bats test_tags=ours
@test "a symbol that spans several functions names only the code between them" {
	local type
	for type in object notype function; do
		new_folder
		sized all_the_stubs "$(sized first "$(code 16)"); $(code 16); $(sized second "$(code 16)")" $type | link_asm lib.so -shared
		sample_in lib.so first first+f first+10 second
		shows_names first first all_the_stubs second
	done
}

# bats test_tags=ours
@test "data that begins with a function, or lies within one, does not take its code" {
	link_asm lib.so -shared <<-END
		$(sized table_of_code "$(bare first "$(code 32)")" object)
		$(sized outer "$(code 16); $(sized constants "$(code 16)" object); $(code 16)")
	END
	sample_in lib.so first+8 constants+8 constants+10
	shows_names first outer outer
}

# bats test_tags=ours, proves:dont-name-code-by-a-variable-in-bss
@test "a variable in .bss does not name the code of a later segment" {
	link_asm work -static -Wl,--section-start=.hot=0x800000 <<-END
		$(sized _start "$(code 16)")
		.data; .quad 1
		.bss; $(sized buffer '.zero 4096' object); $(sized other_buffer '.zero 8192' object)
		.section .hot, "ax"; hidden: $(code 4096); $(sized hot "$(code 16)")
	END
	sample_in work hidden hidden+800 hot
	objcopy --strip-symbol hidden work
	shows_names '[unknown]' '[unknown]' hot
}

# bats test_tags=ours
@test "a global function without a size names its part of the function around it" {
	local n places=() wanted=() assembly
	assembly="$(sized outerN "$(code 16); $(bare partN "$(code 16); labelN: $(code 16)")"); $(code 16)"
	for n in {1..20}; do
		places+=("outer$n+f" "part$n" "part$n+1f" "part$n+20") wanted+=("outer$n" "part$n" "part$n" '[unknown]')
		echo "${assembly//N/$n}"
	done >assembly
	link_asm lib.so -shared <assembly
	sample_in lib.so "${places[@]}"
	shows_names "${wanted[@]}"
}

# A large table is read through .eh_frame_hdr, unless file descriptors are scarce.
# bats test_tags=ours
@test "the linker's index of unwind entries gives the same ends as the entries do" {
	needs libdw strace
	local n option places wanted=() assembly
	assembly=".section .text.N, \"ax\"; $(bare stubN "$(framed N)"); $(code 3); $(framed 7)"
	for n in {1..60}; do
		printf -v "places[2 * n]" 'stub%d+%x' "$n" $((n - 1))
		printf -v "places[2 * n + 1]" 'stub%d+%x' "$n" "$n"
		wanted+=("stub$n" '[unknown]')
	done
	for option in -m64 -m32; do
		new_folder
		for n in {1..60}; do echo "${assembly//N/$n}"; done | link_asm lib.so -shared -Wl,--eh-frame-hdr $option
		sample_in lib.so "${places[@]}"
		objcopy --strip-all lib.so
		shows_names "${wanted[@]}"
		show "strace -P lib.so -e pread64 perf script -F ip,sym 2>&1 | grep -c ', $(section_offset lib.so .eh_frame)) *='"
		expect matches '^0$'
		show 'ulimit -n 14; perf script -F ip,sym'
		expect names_are "${wanted[@]}"
	done
}

# bats test_tags=ours
@test "a static function that alone has lost its symbol is not called frame_dummy" {
	needs libdw
	echo 'static __attribute__((noipa)) int hot(int n) { return n * n + 7; } int main(int n, char **v) { return hot(n); }' |
		cc -O2 -o work -x c -
	control "hot() does not follow frame_dummy()" test "$(nm -n work | grep -A 1 ' frame_dummy$' | awk 'END { print $3 }')" = hot
	sample_in work frame_dummy hot main
	objcopy --strip-symbol hot work
	shows_names frame_dummy '[unknown]' main
}
