#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: When an allocation fails, perf record, c2c report, inject and script with some fields crash or mislead
# Harm: allocation
# Who: Anyone who runs those commands when memory is short, as under ulimit -v or strict overcommit.
# Cause: Some allocations for PMUs, events and metrics are not checked. The failure of others is taken for a wrong
# Cause: option, or does not reach the exit status.
# Risk: The parsing of events and metrics in every command, and the end of record, inject and c2c report. A mistake
# Risk: would refuse a good event, or speak of memory when there is enough.
# Bases: all
# Requires: injection
# Patch: dont-copy-a-constant-mount-point
# Patch: dont-allocate-the-cache-of-file-names
# Patch: say-so-when-memory-runs-out
# Patch: check-the-allocations-of-a-pmus-aliases
# Patch: check-the-copy-of-a-token
# Patch: check-the-allocations-for-perf-scripts-metrics
# Patch: check-the-allocation-of-a-links-name
# Patch: check-the-copy-of-a-clocks-unit
# Patch: check-that-the-hosts-machine-was-set-up
# Patch: fail-a-report-that-could-not-be-set-up
# Patch: dont-blame-the-options-for-a-lack-of-memory
# Patch: warn-that-a-recording-may-lack-something
# Patch: warn-when-a-probe-runs-out-of-memory
# Patch: check-the-copy-of-an-events-name
# Patch: fail-if-a-column-is-lost
# Patch: fail-an-injection-that-ran-out-of-memory
# Patch: dont-call-a-symbol-missing-for-a-lack-of-memory
# Patch: fail-a-script-that-lacks-memory
# Patch: fail-if-a-call-chain-is-lost
# Patch: dont-call-a-lack-of-memory-a-lack-of-permission

load ../lib/fault
load ../lib/old-pipe
load ../lib/sweeps

@test "each allocation of record, while it parses its event" {
	KNOWN=$RECORD_LIMITS sweep -- record --dry-run -e cpu-clock:u
}

with_inputs() {
	needs recording x86-64 cc
	sweep_inputs
}

# swept N SWEEP...: a verdict rests on every site that a plain report lacks. Those that it has are E4's,
# and a header that perf record leaves unwritten is D3's.
# The suite takes every Nth of all sites instead, and tests/full/sweeps each of them, field by field.
swept() {
	if [ -n "${EXTENTS_EVIDENCE:-}" ]; then
		BEYOND='script -i own.data;report --stdio -i own.data;script --kallsyms kallsyms' \
			EXCUSE='cmp -s -i 48:0 -n 8 new.data /dev/zero' "${@:2}"
	else
		STRIDE=$1 "${@:2}"
	fi
}

@test "the allocations of c2c report, inject, script with more fields, and record" {
	with_inputs
	note_step whole ''
	swept 15 sweep_c2c
	swept 15 sweep_inject -b
	swept 25 sweep_script addr iregs uregs data_src insn misc metric
	BEYOND='script --kallsyms kallsyms' swept 1 sweep_script brstack brstacksym brstackoff
	swept 40 sweep_record
}

# bats test_tags=ours
@test "a sample of the allocations of perf kallsyms" {
	needs kernel-symbols
	STRIDE=25 sweep_kallsyms
}

# The rest proves the patches one by one, each by the function whose allocation fails.

PARSE='perf record --dry-run -e cpu-clock:u'

# bats test_tags=proof, proves:check-the-allocations-of-a-pmus-aliases
@test "a PMU's aliases" { expect_survival 'hashmap__new|^ perf_pmu__new_alias' "$PARSE"; }

# bats test_tags=proof, proves:check-the-copy-of-a-token
@test "a token" { expect_survival 'parse_events_lex ' "$PARSE"; }

# bats test_tags=proof, proves:check-the-allocations-for-perf-scripts-metrics
@test "a metric" {
	with_inputs
	expect_survival 'cpu_aggr_map__new|evlist__new|metric_event_new' 'perf script -i own.data -F +metric >/dev/null'
}

# bats test_tags=proof, proves:fail-a-report-that-could-not-be-set-up
@test "the paths of vmlinux, and a column of c2c" {
	with_inputs
	expect_told vmlinux_path__init 'perf c2c report --stdio -i own.data'
	expect_told get_format 'perf c2c report --stdio -i own.data'
	expect not matches 'Invalid|Unknown'
}

# bats test_tags=proof, proves:dont-blame-the-options-for-a-lack-of-memory
@test "an event" {
	expect_told evsel__new_idx "$PARSE"
	expect not prints Usage
}

# bats test_tags=proof, proves:warn-that-a-recording-may-lack-something
@test "a part of the header" {
	needs recording
	starving cpu_topology__new 'perf record -N -e cpu-clock:u -o perf.data true'
	expect matches '[Mm]emory'
}

# bats test_tags=proof, proves:fail-an-injection-that-ran-out-of-memory
@test "a build-id" {
	with_inputs
	expect_told 'filename__read_build_id .*dso__read_build_id|dsos__read_build_ids' 'perf inject -b -i own.data -o new.data'
}

# bats test_tags=proof, proves:dont-call-a-symbol-missing-for-a-lack-of-memory
@test "the index of names" {
	needs kernel-symbols
	expect_told '^ symbols__sort_by_name ' 'perf kallsyms schedule'
	expect not prints 'not found'
}

# bats test_tags=proof, proves:dont-call-a-lack-of-memory-a-lack-of-permission
@test "a thread that is first seen in a sample, in a recording without times" {
	{ file_start 32; pipe_sample 2 0x1111; } >perf.data
	# The first thread is the idle one.
	FAIL_ALLOC_SKIP=1 expect_told '^ (zalloc )?thread__new ' 'perf mem report -D'
	expect not prints 'not permitted'
}

# bats test_tags=proof, proves:check-the-allocation-of-a-links-name
@test "the name of a link in the build-id cache" {
	expect_survival '^ (zalloc )?build_id_cache__add' "perf buildid-cache -u $REPLAY"
}

# bats test_tags=proof, proves:check-the-copy-of-a-clocks-unit
@test "the unit of a clock" {
	needs recording
	expect_survival 'strdup evsel__new_idx' 'perf record -N -e cpu-clock:u -o perf.data true'
}

# bats test_tags=proof, proves:check-that-the-hosts-machine-was-set-up
@test "the host's machine" { expect_survival 'machine__init' 'perf kallsyms schedule'; }
