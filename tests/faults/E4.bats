#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: When an allocation fails, perf crashes, exits with 0 after a wrong result, or reports another cause
# Harm: allocation
# Who: Anyone who reads a recording when memory is short, as under ulimit -v or strict overcommit.
# Cause: Many of perf's allocations are not checked, and many callers take a failed one for another error, or for the
# Cause: absence of a symbol.
# Risk: The change is wide. Error paths change in perf report, script, annotate, diff and top, and so does the printing
# Risk: of columns. A mistake would show as "out of memory" and a failure status although the result was whole.
# Bases: all
# Requires: injection
# Patch: dont-pass-off-part-of-a-function-as-all-of-it
# Patch: name-the-disassembler-as-what-failed
# Patch: fail-a-disassembly-that-ran-out-of-memory
# Patch: warn-when-a-symbol-has-no-data-types
# Patch: make-sure-that-each-event-has-a-histogram
# Patch: fail-if-a-lines-cycles-cannot-be-kept
# Patch: fail-a-report-of-cycles-that-lacks-some-of-them
# Patch: pass-up-a-failure-to-count-cycles
# Patch: check-the-copy-of-an-operands-name
# Patch: dont-blame-the-architecture-for-a-lack-of-memory
# Patch: fail-if-a-symbol-is-left-out-for-lack-of-memory
# Patch: exit-with-an-error-after-a-failure
# Patch: dont-copy-a-constant-mount-point
# Patch: dont-free-a-session-twice
# Patch: dont-free-an-entry-that-is-in-its-tree
# Patch: start-without-a-table-of-comms-if-need-be
# Patch: check-the-allocation-of-a-samples-registers
# Patch: dont-allocate-the-cache-of-file-names
# Patch: check-the-copy-of-a-format
# Patch: check-the-allocation-of-the-unwinders-state
# Patch: take-a-freed-column-off-the-sort-list
# Patch: look-up-idle-symbols-without-a-list
# Patch: dont-use-a-thread-that-could-not-be-made
# Patch: clean-up-once-if-the-kernel-map-cannot-be-made
# Patch: fail-a-session-whose-machine-could-not-be-made
# Patch: find-objdumps-file-line-without-a-regex
# Patch: say-so-when-memory-runs-out
# Patch: check-the-copy-of-a-source-files-name
# Patch: say-that-a-command-ran-out-of-memory
# Patch: dont-blame-the-input-for-a-lack-of-memory
# Patch: dont-print-the-usage-for-a-lack-of-memory
# Patch: never-succeed-after-running-out-of-memory
# Patch: fail-if-a-sample-is-in-a-lost-map
# Patch: dont-allocate-the-kernels-reference-symbol
# Patch: fail-if-a-call-chain-is-lost
# Patch: fail-if-a-source-line-is-lost
# Patch: dont-allocate-a-files-name-for-each-source-line
# Patch: dont-drop-a-column-for-a-lack-of-memory
# Patch: dont-allocate-to-print-a-column
# Patch: check-the-copy-of-a-heading
# Patch: fail-a-report-that-lacks-rows
# Patch: fail-if-branch-counters-are-left-out
# Patch: name-an-event-before-it-is-compared
# Patch: dont-copy-a-modules-short-name
# Patch: fail-a-script-that-lacks-memory
# Patch: dont-fail-for-names-that-are-not-shown
# Patch: warn-once-when-memory-runs-out
# Patch: fail-if-a-pipes-event-names-are-lost
# Patch: fail-if-a-dsos-short-name-is-lost
# Patch: fail-if-an-answer-of-addr2line-is-lost
# Patch: fail-if-a-column-is-lost

load ../lib/fault
load ../lib/proof

@test "each allocation of script, on a small kernel" {
	stage "$CASES/null-addresses.case"
	sweep -- script "$OPTIONS"
}

# bats test_tags=slow
@test "each allocation of report, with callchains, modules and two events" {
	scenario calls
	sweep -- report --stdio --kallsyms kallsyms
}

# bats test_tags=slow
@test "each allocation of script, from a compressed pipe" {
	scenario calls pipe compressed
	sweep --input perf.data -- script -i -
}

# bats test_tags=slow
@test "each allocation of annotate, with branches and a group" {
	scenario branches
	sweep -- annotate --stdio2 leaf
}

# bats test_tags=slow
@test "each allocation of --total-cycles, diff -c cycles and report -s symbol" {
	scenario branches
	sweep -- report --stdio --total-cycles --kallsyms kallsyms
	sweep -- diff -c cycles --kallsyms kallsyms perf.data perf.data
	SIZE=100 scenario huge
	sweep -- report --stdio -s symbol
}

# bats test_tags=slow
@test "each allocation for a big-endian vmlinux, and for --mem-mode" {
	stage --route vmlinux "$CASES/report-ppc64-annotate.case"
	sweep -- report --stdio --vmlinux boot/vmlinux
	scenario huge
	sweep -- report --stdio --mem-mode --no-branch-stack
}

# bats test_tags=slow
@test "under ulimit -v, on a captured kernel" {
	stage --stride 1000 "$LAYOUTS/s390x-6.1.layout.xz"
	sweep --limits -- script --kallsyms kallsyms
	sweep --limits -- report --stdio --kallsyms kallsyms
}

# bats test_tags=slow
@test "under ulimit -v, annotate" {
	scenario branches
	sweep --limits -- annotate --stdio2 leaf
}

# The rest proves the patches one by one, each by the function whose allocation fails.

# report_survives PATTERN [SCENARIO [COMMAND]]
report_survives() {
	fixed_scenario "${2:-calls}"
	expect_survival "$1" "${3:-perf report --stdio $OPTIONS} >/dev/null"
}

# report_does_without PATTERN [COMMAND]: for a patch that removes the allocation.
report_does_without() {
	fixed_scenario calls
	expect_survival_or_none "$1" "${2:-perf report --stdio $OPTIONS} >/dev/null"
}

with_stacks() {
	working
	perf record -q -e cpu-clock:u -F 100 --call-graph dwarf -p "$WORK_PID" sleep 1
	[ -n "$(perf script -F ip)" ] || broken "the program got no sample"
}

# bats test_tags=proof, proves:dont-copy-a-constant-mount-point
@test "a mount point" { report_does_without fs__check_mounts; }

# bats test_tags=proof, proves:dont-free-a-session-twice
@test "a block of perf diff" { report_survives block_hist_zalloc branches 'perf diff -c cycles perf.data perf.data'; }

# bats test_tags=proof, proves:dont-free-an-entry-that-is-in-its-tree
@test "an entry's memory statistics" {
	report_survives hists__update_mem_stat huge 'perf report --stdio --mem-mode --no-branch-stack -F overhead,op,sym'
}

# bats test_tags=proof, proves:start-without-a-table-of-comms-if-need-be
@test "the table of comms" { report_survives comm_strs__init; }

# bats test_tags=proof, proves:dont-allocate-the-cache-of-file-names
@test "the cache of file names" { report_does_without fncache__init; }

# bats test_tags=proof, proves:check-the-copy-of-a-format
@test "the copy of a format" { report_survives perf_hpp_fmt__dup calls 'perf report --stdio --hierarchy'; }

# bats test_tags=proof, proves:look-up-idle-symbols-without-a-list
@test "the list of idle symbols" { report_does_without 'strlist__new symbol__is_idle'; }

# bats test_tags=proof, proves:dont-use-a-thread-that-could-not-be-made
@test "a thread" { report_survives 'thread__new|thread__init_maps'; }

# bats test_tags=proof, proves:clean-up-once-if-the-kernel-map-cannot-be-made
@test "the kernel's map" { report_survives __machine__create_kernel_maps; }

# bats test_tags=proof, proves:fail-a-session-whose-machine-could-not-be-made
@test "a machine" { report_survives machine__init; }

# bats test_tags=proof, proves:find-objdumps-file-line-without-a-regex
@test "the regex for objdump's lines" { report_does_without symbol__init_regexpr 'perf annotate --stdio leaf'; }

# bats test_tags=proof, proves:take-a-freed-column-off-the-sort-list
@test "a column" {
	stage "$CASES/null-addresses.case"
	expect_survival __hpp_dimension__alloc_hpp "perf report --stdio $OPTIONS >/dev/null"
}

# bats test_tags=proof, proves:keep-no-more-than-a-record-unpacks-to
@test "zstd's stream" {
	in_bases '<=6.1' || moot "zstd_init() allocates nothing on this base"
	fixed_scenario calls pipe compressed
	expect_survival zstd_init 'perf script -i - <perf.data >/dev/null'
}

# bats test_tags=proof, proves:check-the-allocation-of-a-samples-registers
@test "a sample's registers" {
	with_stacks
	expect_survival perf_sample__user_regs 'perf script >/dev/null'
}

# bats test_tags=proof, proves:check-the-allocation-of-the-unwinders-state
@test "the unwinder's state" {
	with_stacks
	expect_survival '^ (libdw__get_entries|zalloc libdw__get_entries)' 'perf script >/dev/null'
}

# bats test_tags=proof, proves:fail-if-a-symbol-is-left-out-for-lack-of-memory
@test "a line of disassembly" {
	fixed_scenario calls
	expect_told disasm_line__new "perf annotate --stdio leaf >/dev/null"
}

# bats test_tags=proof, proves:fail-a-disassembly-that-ran-out-of-memory
@test "a line of libLLVM's disassembly" {
	with_llvm
	fixed_scenario branches
	starving 'expand_tabs symbol__disassemble_llvm' 'perf annotate --stdio leaf'
	expect not crashed
	expect prints 'Out of memory'
}

# bats test_tags=proof, proves:fail-if-a-symbol-is-left-out-for-lack-of-memory
@test "the lack of that line fails perf annotate" {
	in_bases '>6.12' || moot "this proof is not for the backports"
	with_llvm
	fixed_scenario branches
	expect_told 'expand_tabs symbol__disassemble_llvm' 'perf annotate --stdio leaf'
}

# bats test_tags=ours, proves:name-the-disassembler-as-what-failed
@test "a disassembler that prints nothing is named" {
	fixed_scenario calls
	show 'perf annotate --stdio --objdump true leaf 2>&1 | tail -n 1'
	expect prints disassembler
}

# bats test_tags=proof, proves:say-so-when-memory-runs-out
@test "perf's own path" { expect_told extract_argv0_path 'perf version'; }

# bats test_tags=proof, proves:dont-blame-the-input-for-a-lack-of-memory
@test "the header" {
	scenario huge
	expect_told perf_session__read_header "perf script $OPTIONS"
	expect not prints 'file format'
}

# bats test_tags=proof, proves:say-that-a-command-ran-out-of-memory
@test "the configuration" { expect_told perf_config_set__new 'perf version'; }

# bats test_tags=proof, proves:dont-print-the-usage-for-a-lack-of-memory
@test "the sort keys" {
	scenario huge
	expect_told '^ __setup_sorting ' 'perf report --stdio -s sym'
	expect not prints Usage
}

# bats test_tags=proof, proves:never-succeed-after-running-out-of-memory
@test "a symbol" {
	stage "$CASES/null-addresses.case"
	expect_told symbol__new "perf script -F ip,sym $OPTIONS"
}

# bats test_tags=proof, proves:fail-if-a-sample-is-in-a-lost-map
@test "a map that has samples" {
	fixed_scenario calls
	expect_told '^ (zalloc )?map__new ' "perf script -F ip,sym $OPTIONS >/dev/null"
}

# bats test_tags=proof, proves:dont-allocate-the-kernels-reference-symbol
@test "the kernel's reference symbol" {
	fixed_scenario calls
	expect_whole_or_none map__set_kallsyms_ref_reloc_sym "perf report --stdio $OPTIONS >/dev/null"
}

# bats test_tags=proof, proves:fail-if-a-call-chain-is-lost
@test "a caller" {
	fixed_scenario calls
	expect_told '^ (zalloc )?callchain_cursor_append add_callchain_ip ' "perf script $OPTIONS >/dev/null"
}

# bats test_tags=proof, proves:fail-if-a-source-line-is-lost
@test "a source line" {
	stage "$CASES/null-addresses.case"
	expect_told '^ __get_srcline ' "perf script -F ip,sym,srcline $OPTIONS >/dev/null"
}

# bats test_tags=proof, proves:dont-allocate-a-files-name-for-each-source-line
@test "the name of the file that has the source lines" {
	fixed_scenario branches
	expect_whole_or_none '^ srcline_dso_name ' "perf script -F ip,sym,srcline $OPTIONS"
}

# bats test_tags=proof, proves:dont-drop-a-column-for-a-lack-of-memory
@test "a default column" {
	fixed_scenario calls
	expect_whole_or_none '__hpp_dimension__add_output' "perf report --stdio -q $OPTIONS"
}

# bats test_tags=proof, proves:dont-allocate-to-print-a-column
@test "the figures of a column" {
	fixed_scenario calls
	expect_whole_or_none '^ __hpp__fmt ' "perf report --stdio -q $OPTIONS"
}

# bats test_tags=proof, proves:check-the-copy-of-a-heading
@test "a heading of perf diff" { report_survives '^ init_header ' branches 'perf diff perf.data perf.data'; }

# bats test_tags=proof, proves:fail-a-report-that-lacks-rows
@test "a line of a report" {
	stage "$CASES/null-addresses.case"
	expect_told '^ hists__fprintf ' "perf report --stdio -q $OPTIONS"
}

# bats test_tags=proof, proves:fail-if-branch-counters-are-left-out
@test "the branch counters of a block" {
	fixed_scenario branches
	expect_told annotation_br_cntr_entry "perf report --stdio --total-cycles $OPTIONS >/dev/null"
}

# bats test_tags=proof, proves:name-an-event-before-it-is-compared
@test "the names of events that have branch counters" { report_survives read_event_desc branches 'perf script -F ip'; }

# bats test_tags=proof, proves:dont-copy-a-modules-short-name
@test "the short name of a module" {
	fixed_scenario calls
	expect_whole_or_none '^ dso__set_module_info ' "perf report --stdio -q -s dso $OPTIONS"
}

# bats test_tags=proof, proves:fail-a-script-that-lacks-memory
@test "the paths of vmlinux, in perf script" {
	scenario huge
	expect_told '^ vmlinux_path__init ' 'perf script >/dev/null'
}

# bats test_tags=proof, proves:check-the-copy-of-a-source-files-name
@test "the name of a source file from addr2line" {
	fixed_scenario branches
	printf '[addr2line]\nstyle = addr2line\n' >.perfconfig
	expect_survival read_addr2line_record 'perf diff -c cycles perf.data perf.data >/dev/null'
}

# bats test_tags=proves:warn-once-when-memory-runs-out, ours
@test "perf top warns once, and stays live" {
	needs terminal addr2line
	spinning
	tui env LD_PRELOAD="$INJECTOR" FAIL_ALLOC_LOG=sites perf "${top[@]}" --stdio
	within 30 shows '[.] spin'
	failing=$(site hist_entry__new true) || untestable "this perf has no symbols to find its allocations by"
	cp "$INJECTOR" .
	# shellcheck disable=SC2016 # for the inner shell
	tui bash -c 'exec "$@" 2>errors' - env LD_PRELOAD=./fail-alloc.so FAIL_ALLOC_ALWAYS=1 \
		FAIL_ALLOC_SITE="$failing" perf "${top[@]}" --stdio
	within 30 test -s errors
	# 3000 more samples, and three more refreshes.
	sleep 3 &
	work_for 75
	wait $!
	expect not ended
	expect same "$(grep -ci memory errors) of $(grep -c . errors)" '1 of 1'
}
