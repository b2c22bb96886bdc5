#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Annotation mixes up samples 64 KiB apart on a 32-bit host, and uses a histogram that it failed to allocate
# Harm: allocation
# Who: Anyone who annotates several events while memory is short, or a large function on a 32-bit host.
# Cause: symbol__hists() ignores a failed allocation, and the test for it works only for the first event. Where the
# Cause: samples are in a hash table, the key is a long that holds the offset shifted by 16 bits, which overflows on a
# Cause: 32-bit host.
# Risk: The store of samples changes for perf annotate, perf top and the TUI of perf report. A mistake would show as
# Risk: wrong percentages beside instructions, or as a crash when a second event is annotated.
# Bases: all
# Patch: keep-a-symbols-samples-in-order-of-their-offset
# Patch: check-the-allocation-of-a-symbols-histograms
# Patch: make-sure-that-each-event-has-a-histogram

load ../lib/fault

@test "samples 64 KiB apart are counted apart" {
	needs x86-64 cc objdump
	cc -nostdlib -static -Wl,-e,long -o long -x assembler - <<-'END'
		.globl long
		.type long, @function
		long: .rept 0x2002
		.byte 0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0
		.endr
		.size long, . - long
	END
	printf '%s\n' 'event cycles 0 0' 'program long' 'sample 3 cycles long+8' 'sample 5 cycles long+10008' >scenario
	stage --scenario scenario "$CASES/null-addresses.case"
	show "perf annotate --stdio -n long | grep -E '^ +[1-9][0-9]* +:'"
	control "this perf cannot annotate an x86-64 function" succeeded
	expect same "$(awk '{ print $1 }' <<<"$output" | xargs)" '3 5'
}

@test "a histogram that could not be allocated is not used for a second event" {
	needs injection tui
	EDIT='s/ branch=.*//; s/^\(sample .*\) cycles /\1 instructions /; /^event/a event instructions 0 1' scenario huge
	annotation_sites
	for site in "${SITES[@]}"; do
		tui_failing "$site" report --tui --sort=sym
		within 20 past_warnings reported
		control "the allocation was not reached again" injected
		on_screen 'Segmentation|Abort'
		expect not died
	done
}

# bats test_tags=proof, proves:check-the-allocation-of-a-symbols-histograms
@test "nor is it by perf annotate" {
	EDIT='/^sample . cycles/d' fixed_scenario calls
	expect_survival annotated_source__alloc_histograms 'perf annotate --stdio leaf >/dev/null'
}

# bats test_tags=ours
@test "perf test: annotation of a huge symbol" {
	perf_test 'Annotation of a huge symbol'
}
