#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Code near a label, a nested function or a shorter alias gets an arbitrary name, or none
# Harm: names
# Who: Anyone who profiles assembly code with labels, nested functions or aliases.
# Cause: The search of the tree stops at the first symbol that holds the address, and of two aliases one is kept with
# Cause: its own size alone. On ARM the Thumb bit is cleared only for STT_FUNC.
# Risk: Every lookup of a symbol by its address passes through this code. A mistake would show as [unknown], or as the
# Risk: name of a neighbour, in assembly code whose symbols overlap.
# Bases: all
# Requires: x86-64 cc
# Patch: clear-the-thumb-bit-of-an-ifunc
# Patch: let-the-longest-alias-win
# Patch: find-the-function-around-a-nested-symbol
# Patch: dont-name-code-by-a-variable-in-bss
# Patch: keep-the-symbols-that-are-not-asked-for
# Patch: name-the-code-at-a-label-by-its-function
# Patch: dont-name-code-by-a-variable-alias

load ../lib/fault
load ../lib/user

# copies ASSEMBLY PLACE: 40 copies of that code, and a sample at that place in each. N stands for the copy's number.
copies() {
	local n places=()
	fresh_folder
	for n in {1..40}; do places+=("${2//N/$n}"); done
	for n in {1..40}; do echo "${1//N/$n}"; done | link_asm lib.so -shared
	sample_in lib.so "${places[@]}"
	show "perf script -F ip,sym | awk '{ print \$2 }' | tr -d 0-9 | sort | uniq -c"
}

# sized NAME BODY
sized() { echo ".type $1, @function; $1: $2; .size $1, . - $1"; }
all_are() { matches "^ *40 $1\$"; }

# bats test_tags=proves:find-the-function-around-a-nested-symbol
@test "of nested functions, the innermost names the code" {
	local nest
	nest=$(sized outerN "$(code 16); $(sized middleN "$(code 16); $(sized innerN "$(code 16)"); $(code 16)"); $(code 16)")
	copies "$nest" innerN+8
	expect all_are inner
	copies "$nest" innerN+10
	expect all_are middle
	copies "$nest" innerN+20
	expect all_are outer
}

@test "the code behind a label has one name in every copy of a function" {
	copies "$(sized functionN "$(code 16); labelN: $(code 16)"); $(sized nextN "$(code 16)")" labelN+8
	expect all_are '(function|label)'
}

# bats test_tags=ours, proves:name-the-code-at-a-label-by-its-function
@test "that name is the function's, while a label outside of any keeps its own" {
	local assembly
	assembly="$(sized functionN "$(code 16); labelN: $(code 16)"); freeN: $(code 16)"
	copies "$assembly" labelN
	expect all_are function
	copies "$assembly" freeN+8
	expect all_are free
}

# bats test_tags=proves:let-the-longest-alias-win
@test "aliases cover the longest of their sizes, and no more" {
	local whole='.type wholeN, @function; wholeN:; .size wholeN, 32'
	local short='.type prologueN, @function; prologueN:; .size prologueN, 16' bare='.type sizelessN, @function; sizelessN:'
	for aliases in "$whole; $short; $bare" "$bare; $short; $whole"; do
		copies "$aliases; $(code 64)" wholeN+1f
		expect all_are '(whole|prologue|sizeless)'
		copies "$aliases; $(code 64)" wholeN+20
		expect all_are '\[unknown\]'
	done
}

# bats test_tags=proves:dont-name-code-by-a-variable-alias
@test "a variable with the start and size of a function does not name its code" {
	local variable='.globl variable_longN; .type variable_longN, @object; variable_longN:; .size variable_longN, 32'
	local function='.type functionN, @function; functionN:; .size functionN, 32'
	local short='.type prologueN, @function; prologueN:; .size prologueN, 16'
	for aliases in "$variable; $function" "$function; $variable" "${variable#*;}; $function; $short"; do
		copies "$aliases; $(code 32)" functionN+1f
		expect all_are function
	done
}

# bats test_tags=proves:dont-name-code-by-a-variable-alias
@test "nor does it in a vmlinux or a module" {
	expect_names vmlinux variable-alias
	expect_names ko variable-alias-in-module
}

# Reconstructed: the file is marked as ARM's, and its symbols have the Thumb bit.
# bats test_tags=proves:clear-the-thumb-bit-of-an-ifunc
@test "a Thumb IFUNC starts where its code does" {
	link_asm lib.so -shared <<-END
		.L1: .type before, @function; .set before, .L1 + 1; .size before, 16; $(code 16)
		.L2: .type chooser, @gnu_indirect_function; .set chooser, .L2 + 1; .size chooser, 16; $(code 32)
	END
	sample_in lib.so before+e before+f before+1e before+1f
	overwrite lib.so 18 '\x28'
	show 'perf script -F ip,sym'
	expect names_are before chooser chooser '[unknown]'
}

# bats test_tags=ours
@test "a function without a size in .gnu_debugdata ends at an export" {
	needs objcopy xz
	link_asm lib.so -shared <<-END
		.type sizeless, @function; sizeless: $(code 16)
		.globl exported; $(sized exported "$(code 16)")
		gap: $(code 16); $(sized last "$(code 16)")
	END
	sample_in lib.so sizeless exported gap last
	objcopy --only-keep-debug --strip-symbol exported --strip-symbol gap lib.so mini
	xz mini
	objcopy --strip-all --add-section .gnu_debugdata=mini.xz lib.so
	[[ $(reference script -F ip,sym 2>&1) == *' last' ]] || skip "this perf does not read .gnu_debugdata"
	show 'perf script -F ip,sym'
	expect names_are sizeless exported '[unknown]' last
}

# bats test_tags=ours
@test "perf probe still finds a label and a shorter alias" {
	link_asm lib.so -shared <<-END
		.type short, @function; short:; .size short, 8
		$(sized whole "$(code 16); .type label, @function; label: $(code 16)")
	END
	show 'perf probe -x ./lib.so -F'
	expect matches_line '^label$'
	expect matches_line '^short$'
}

# bats test_tags=ours, proves:keep-the-symbols-that-are-not-asked-for
@test "perf annotate of the outer function leaves the inner one's samples out" {
	needs objdump
	fresh_folder
	sized outer "$(code 16); $(sized inner "$(code 16)"); $(code 16)" | link_asm lib.so -shared
	sample_in lib.so outer+1 inner+1 inner+2 inner+3 inner+4
	show 'perf annotate --stdio outer'
	expect prints '(1 samples'
}
