#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf annotate --stdio exits 0 when it cannot annotate, and blames the file for a symbol without samples
# Harm: other
# Who: Any script that trusts the exit status of perf annotate, and anyone who names a symbol that has no samples.
# Cause: The result of printing a symbol is dropped, and samples are counted only after the filter for the symbol.
# Risk: The exit status of perf annotate. A script that ignored a failed disassembly now sees it, and a mistake
# Risk: would fail a run that printed all that it could be asked for.
# Bases: all
# Requires: objdump
# Patch: fail-if-what-was-asked-for-is-not-printed
# Patch: say-that-it-is-the-symbol-that-has-no-samples

load ../lib/fault
load ../lib/huge

# bats test_tags=proves:fail-if-what-was-asked-for-is-not-printed
@test "a disassembler that fails makes annotate fail" {
	unbranched 1000
	for mode in --stdio --stdio2; do
		[[ $(reference annotate $mode --objdump false small 2>&1) != *nop* ]] || moot "this perf disassembles without objdump"
		show "perf annotate $mode --objdump false small"
		expect failed
	done
}

# bats test_tags=proves:say-that-it-is-the-symbol-that-has-no-samples
@test "a symbol without samples is named, and the file is not blamed" {
	unbranched 1000
	show 'perf annotate --stdio smal'
	expect matches_line '\<smal\>'
	expect failed
}

# bats test_tags=ours
@test "so it is with branch stacks, and for other filters" {
	scenario huge
	show 'perf annotate --stdio2 smal'
	expect not prints 'data has no samples'
	expect prints 'in the symbol smal'
	expect failed
	show 'perf annotate --stdio --dsos none'
	expect prints 'passes the filters'
	expect succeeded
	unbranched 1000
	show 'perf annotate --stdio smal'
	expect not prints 'data has no samples'
}

# bats test_tags=ours
@test "a symbol over the limit fails it, unless --skip-missing lets it pass and another is printed" {
	unbranched "$TERABYTE"
	LEAKS=1 show 'perf annotate --stdio'
	expect failed
	expect prints '<small>:'
	LEAKS=1 show 'perf annotate --stdio --skip-missing'
	expect succeeded
	show 'perf annotate --stdio --skip-missing huge'
	expect failed
}

# bats test_tags=ours
@test "a kernel whose code is not at hand fails it only if that is what was asked for" {
	EDIT='s/ branch=.*//' scenario huge kallsyms 'sample 3 cycles vfs_read+8' 'sample 2 cycles disk_read+8'
	show 'perf annotate --stdio --kallsyms kallsyms'
	expect prints "Couldn't annotate vfs_read"
	expect succeeded
	show 'perf annotate --stdio --kallsyms kallsyms vfs_read'
	expect failed
}
