#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf annotate seems to hang on a huge symbol
# Harm: loss
# Who: Anyone who annotates a symbol of many megabytes.
# Cause: A symbol's samples are in a hash table, so perf sums those of an instruction by looking up every byte up to
# Cause: the next instruction or the symbol's end.
# Risk: perf annotate, perf top and the TUI of perf report are reached. They no longer disassemble a symbol of over 16
# Risk: MiB unless annotate.max_symbol_size is raised, and they read keys while objdump runs. A mistake would show as
# Risk: wrong percentages beside instructions, a lost key, or an objdump that stays behind.
# Bases: >6.1
# Requires: objdump
# Patch: keep-a-symbols-samples-in-order-of-their-offset
# Patch: add-a-limit-on-the-size-of-what-is-disassembled
# Patch: let-the-user-quit-during-a-long-disassembly

load ../lib/fault
load ../lib/huge

@test "annotate ends on a symbol of a terabyte" {
	command="$(within_memory 8000000)perf annotate --stdio huge"
	unbranched 1000
	show "$command | grep -c nop"
	control "this perf cannot annotate even a small x86-64 function" succeeded
	unbranched "$TERABYTE"
	CPU=4 show "$command >/dev/null"
	expect not spun
}

# bats test_tags=ours, proves:keep-a-symbols-samples-in-order-of-their-offset
@test "so it does without a limit on the size" {
	unbranched "$TERABYTE"
	printf '[annotate]\nmax_symbol_size = 0\n' >.perfconfig
	CPU=4 show "$(within_memory 8000000)perf annotate --stdio huge >/dev/null"
	expect succeeded
}

# bats test_tags=ours, proves:add-a-limit-on-the-size-of-what-is-disassembled
@test "no disassembler is started on a symbol of a gigabyte" {
	unbranched "$GIGABYTE"
	printf '#!/bin/sh\ntouch started\n' >marking-objdump
	chmod +x marking-objdump
	CPU=5 show 'perf annotate --stdio --objdump ./marking-objdump huge'
	expect test ! -e started
	expect prints annotate.max_symbol_size
}

# bats test_tags=ours
@test "annotate names a huge symbol, its size and the key, and goes on" {
	SIZE=$TERABYTE scenario huge
	run -255 --separate-stderr thrifty annotate --stdio
	has "$stderr" $'annotate huge:\nIt is 1099511627776 bytes long, and annotate.max_symbol_size is 16777216'
	has "$output" '<small>:'
}

# bats test_tags=ours
@test "without the limit, annotate walks instructions and not bytes" {
	SIZE=$TERABYTE scenario huge
	printf '[annotate]\nmax_symbol_size = 0\n' >.perfconfig
	run -0 thrifty annotate --stdio -n -v huge
	same "$(awk '$2 == ":" && $1 > 0 { print $1, $3 }' <<<"$output" | xargs)" '96 3010: 32 3080:'
	thrifty annotate --stdio2 huge >/dev/null
}

# bats test_tags=ours
@test "report -b -s symbol counts a huge symbol, and warns once that it has no IPC" {
	same_at_any_size report --stdio -b -s symbol -n
	# Three branches into it in each of 0x60 samples, and one in each of the other 0x30.
	has "$(<rows)" ' 336 [.] huge'
	run -0 --separate-stderr thrifty report --stdio -b -s symbol
	same "$(grep -c 'huge.* 1099511627776 bytes.*annotate.max_symbol_size' <<<"$stderr")" 1
}

# bats test_tags=ours
@test "q quits perf top after 'a' on a symbol of a terabyte" {
	needs tui
	working "0x$TERABYTE"
	tui perf "${top[@]}"
	see leaf
	press a
	see annotate.max_symbol_size
	press Space q
	ends
}

# bats test_tags=ours
@test "q and Ctrl-C end perf top --stdio while objdump runs" {
	working
	slow_objdump
	for key in q C-c; do
		rm -f started
		tui perf "${top[@]}" --stdio
		see leaf
		press s
		see 'Enter details symbol'
		press leaf Enter
		within 10 test -s started
		press "$key"
		ends
	done
}
