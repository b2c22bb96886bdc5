#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf report shows a function without a name as one row for each sampled address
# Harm: other
# Who: Anyone who profiles a stripped program or library.
# Cause: Samples without a symbol are told apart by their address. The unwind table, which has the bounds of a stripped
# Cause: file's functions, is not read.
# Risk: These patches reach the rows and call graphs of perf report and perf top, for code without a symbol.
# Risk: A mistake would show as two such functions in one row, or as a sample that is counted twice under Children.
# Bases: >6.12
# Unmended: <=6.12
# Requires: x86-64 cc objcopy objdump merged-rows
# Patch: give-a-function-without-a-name-one-row
# Patch: merge-a-function-without-a-name-in-call-graphs

load ../lib/fault
load ../lib/user

needs_merged_rows() { needs_patch give-a-function-without-a-name-one-row; }

# stripped SAMPLE...: those samples in lib.so, whose functions are then stripped. "bare" has no unwind entry.
# FIRST, SECOND and BARE are then their addresses in the file, as patterns.
stripped() {
	needs libdw
	link_asm lib.so -shared <<<"first: $(framed 512); second: $(framed 64); bare: $(code 64)"
	sample_in lib.so "$@"
	FIRST=$(address first) SECOND=$(address second) BARE=$(address bare)
	objcopy --strip-all lib.so
}

address() { objdump -t lib.so | awk -v name="$1" '$NF == name { print "0x0*" substr($1, 13) }'; }
rows() { same "$(grep -c '\[\.\]' <<<"$output")" "$1"; }

# bats test_tags=proves:give-a-function-without-a-name-one-row
@test "a stripped function has one row, which shows its start" {
	stripped first+10 first+1ff first+20 second+8 second+9
	show 'perf report --stdio -n -s sym'
	expect rows 2
	expect matches_line " 3 +\[\.\] $FIRST"
	expect matches_line " 2 +\[\.\] $SECOND"
}

@test "code without an unwind entry keeps its addresses, and so do perf script and symoff" {
	stripped first+10 first+20 bare bare+1
	show 'perf report --stdio -n -s sym'
	expect matches_line " 1 +\[\.\] $BARE"
	show 'perf report --stdio -s symoff'
	expect rows 4
	show 'perf script -F ip,sym'
	expect names_are '[unknown]' '[unknown]' '[unknown]' '[unknown]'
}

@test "functions at the same place in two files have a row each" {
	needs libdw
	for name in one other; do link_asm $name.so -shared <<<"$name: $(framed 64)"; done
	sample_in 'one.so other.so' one+1 one+2 other+1 other+3
	objcopy --strip-all one.so
	objcopy --strip-all other.so
	show 'perf report --stdio -s sym'
	expect rows 2
}

@test "under Children, a stripped function that calls itself counts a sample once" {
	stripped 'first+10 caller=first+30 caller=second+8' 'first+20 caller=second+10' second+4
	show 'perf report --stdio --children -g none -s sym'
	expect rows 2
	expect matches_line "^ *66\.67% +66\.67% +\[\.\] $FIRST"
	expect matches_line "^ *100\.00% +33\.33% +\[\.\] $SECOND"
}

# bats test_tags=proves:merge-a-function-without-a-name-in-call-graphs
@test "a call graph and the ends of branches have one entry for it" {
	stripped 'first+10 caller=second+8 branch=second+8,first+1,1' 'first+20 caller=second+10 branch=second+10,first+2,1'
	show 'perf report --stdio --no-children --no-branch-stack -g folded,0,caller,function,count -s dso'
	expect matches_line '^2 0x[0-9a-f]+;0x[0-9a-f]+$'
	show 'perf report --stdio --no-children --no-branch-stack -g folded,0,caller,address,count -s dso'
	expect same "$(grep -c '^1 0x' <<<"$output")" 2
	show 'perf report --stdio -b -g none -s symbol_from,symbol_to'
	expect rows 1
	expect matches_line "$SECOND +\[\.\] $FIRST"
	show 'perf report --stdio -b -g none -s sym'
	expect rows 1
}

# bats test_tags=ours
@test "the TUI annotates such a row from the function's start" {
	needs tui
	stripped first+1f0
	tui perf report -s sym
	see '[.] 0x'
	press a
	see nop
	expect grep -qE "${FIRST#0x} +[^ ]*lib\.so" <(screen)
	press q
	see Overhead
	expect_quit q
}
