#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: In a call graph, a caller gets the function name or source line of the code after its call
# Harm: names
# Who: Anyone who records call graphs, where a call ends its function or its source line.
# Cause: The callers of a recorded callchain are looked up at their return addresses, which are behind the calls.
# Risk: The patch reaches each command that shows a callchain of frame pointers or of the kernel.
# Risk: A mistake would show as a frame with the name of the function before it, or with another address.
# Bases: all
# Requires: x86-64 cc objcopy objdump
# Patch: look-up-a-caller-at-its-call

# The recordings are reconstructed.
load ../lib/fault
load ../lib/user

# Each has 16 bytes, and only "padded" has a byte before it that is in no function.
library() {
	local name
	for name in leaf dies innocent __restore_rt padded; do
		[ $name != padded ] || code 16
		function_of $name "$(framed 16)"
	done | link_asm lib.so -shared
	sample_in lib.so "$@"
}

# bats test_tags=proves:look-up-a-caller-at-its-call
@test "a function that ends with its call is the caller, at the same address" {
	library 'leaf+4 caller=dies+10'
	show 'perf script -F ip,sym,symoff'
	expect names_are leaf+0x4 dies+0x10
	expect matches_line '020 dies'
	show 'perf report --stdio --children -g folded,0,caller,count -s sym'
	expect matches_line '^1 dies;leaf$'
	expect not prints innocent
}

@test "a sample, a trampoline, a function behind padding and a branch are taken as they are" {
	library 'innocent caller=__restore_rt caller=padded'
	show 'perf script -F ip,sym'
	expect names_are innocent __restore_rt padded
	new_folder
	library 'leaf caller=padded+8 branch=innocent,leaf,1'
	show 'perf report --stdio --branch-history -g folded,0,callee,function,count -s dso'
	expect prints innocent
	expect not prints dies
}

@test "in the kernel too, but not where it was interrupted or entered" {
	link_asm lib.so -shared <<<"$(function_of before "$(code 16)"); $(function_of entered "$(code 16)")"
	cat >layout <<-'END'
		arch x86_64
		map ffffffff81000000 ffffffff81001000 [kernel.kallsyms]_text
		sym ffffffff81000000 T _text
		sym ffffffff81000100 T leaf
		sym ffffffff81000200 T dies
		sym ffffffff81000300 T innocent
		sym ffffffff81000400 T asm_sysvec_apic_timer_interrupt
		sym ffffffff81001000 T _etext
	END
	printf '%s\n' 'event cycles 0 0' 'program lib.so' 'sample 1 cycles leaf caller=dies+100 caller=entered' \
		'sample 1 cycles leaf caller=asm_sysvec_apic_timer_interrupt+8 caller=innocent' >scenario
	stage --scenario scenario layout
	show "perf script -F ip,sym $OPTIONS"
	expect names_are leaf dies entered leaf asm_sysvec_apic_timer_interrupt innocent
	show "perf script -F ip,sym,srcline $OPTIONS"
	expect prints "[ffffffff81000300]"
	expect not prints ffffffff810002ff
}

@test "a caller has the line of its call, and no function that is inlined behind it" {
	needs addr2line
	cat >work.c <<-'END'
		volatile long sink;
		static inline __attribute__((always_inline)) void never_run(void) { sink += 7; }
		__attribute__((noipa)) void leaf(void) { sink = 1; }
		int main(void) {
			leaf();
			never_run();
		}
	END
	cc -O1 -g -no-pie -o work work.c
	local main back
	read -r main back < <(objdump -d work | awk '/<main>:/ { main = $1 } after { print main, $1; exit } main && /call/ { after = 1 }')
	control "the compiler has not inlined never_run behind the call" has "$(addr2line -f -e work "${back%:}")" never_run
	sample_in work "leaf caller=main+$(printf %x $((0x${back%:} - 0x$main)))"
	for command in 'script -F ip,sym,srcline --'{,no-}inline 'report --stdio --no-children --no-inline -g folded,0,caller,'{srcline,address}; do
		show "perf $command"
		prints work.c:3 || untestable "this perf finds no source lines"
		expect prints work.c:5
		expect not matches 'never_run|work.c:[26]'
	done
}

# bats test_tags=ours, proves:look-up-a-caller-without-a-name-at-its-call
@test "a caller without a name has its own row and its own place in a call graph" {
	needs_patch look-up-a-caller-without-a-name-at-its-call
	needs libdw
	library 'leaf+4 caller=dies+10' 'leaf+4 caller=dies+8'
	objcopy --strip-all lib.so
	show 'perf report --stdio --children -g folded,0,caller,count -s sym'
	expect matches_line '^2 0x1010;0x1000$'
	expect matches_line '100.00% +0.00% +\[\.\] 0x0*1010'
	expect not matches '0x0*1020'

	new_folder
	library 'leaf+4 caller=dies+10'
	objcopy --strip-symbol dies lib.so
	show 'perf script -F ip,sym'
	expect names_are leaf '[unknown]'
}
