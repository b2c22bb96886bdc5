#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: One sample that cannot be annotated ends the report, with "failed to process type: 68"
# Harm: allocation
# Who: Anyone who opens a report in the TUI, if perf lacks the memory for a sampled symbol's annotation.
# Cause: The TUI collects samples for annotation, and an error from that ends the whole session, although the report
# Cause: does not depend on it. The message then names the FINISHED_ROUND record, type 68, which only flushed the queue
# Cause: in which the sample waited.
# Risk: The error paths change in each command that reads a recording: perf report, script, annotate and diff above
# Risk: all. Their messages and exit statuses after a failure differ. A mistake would show as an error that is not
# Risk: told, or as a report that goes on without some samples.
# Bases: all
# Patch: go-on-when-only-annotation-is-lost
# Patch: keep-the-errno-of-a-piped-or-compressed-event
# Patch: blame-the-event-that-failed
# Patch: stop-at-an-error-while-a-full-queue-is-flushed
# Patch: return-enomem-if-a-thread-cannot-be-made
# Patch: pass-enomem-up-from-a-sample
# Patch: dont-blame-memory-for-a-bad-cpu-map-or-a-full-queue

load ../lib/fault

@test "founding report, report OOM: without memory for annotation, the TUI shows the whole report" {
	needs injection tui
	EDIT='s/ branch=.*//' scenario huge
	annotation_sites -n
	for site in "${SITES[@]}"; do
		tui_failing "$site" report -n --tui --sort=sym
		within 10 past_warnings reported || :
		control "the allocation was not reached again" injected
		on_screen '%|fail|Segm'
		! ended || echo "(exit status $(exit_status))"
		# The scenario has 0x80 samples in one function, and 0x10 in the other.
		expect within 1 past_warnings counts_are $'128 huge\n16 small'
	done
}

# bats test_tags=proves:blame-the-event-that-failed
@test "the round that flushed a damaged sample is not blamed for it" {
	damaged_sample 1
	show 'perf script'
	control "this perf does not stop at the damaged sample" failed
	expect not matches '\(68\)|type: 68|FINISHED_ROUND'
}

# bats test_tags=ours
@test "the sample is blamed, in a pipe too" {
	damaged_sample 10 pipe
	show 'perf report --stdio -i - <perf.data'
	expect prints SAMPLE
	expect not matches '\(68\)|type: 68'
}

# bats test_tags=ours
@test "one warning says what annotation lacked, and 'a' shows no part of it" {
	needs injection tui
	EDIT='s/ branch=.*//' scenario huge
	options=(-n -s sym)
	annotation_sites -n
	tui env LD_PRELOAD="$INJECTOR" FAIL_ALLOC_SITE="${SITES[0]}" perf report "${options[@]}"
	see "Couldn't annotate huge, but all samples are counted: Out of memory"
	press Space
	agrees_with_stdio "${options[@]}"
	press a
	see "Couldn't annotate huge:"
	press Space
	expect_quit q
}

# bats test_tags=proof, proves:go-on-when-only-annotation-is-lost
@test "--stdio goes on without the IPC of a symbol" {
	scenario huge
	starving symbol__hists 'perf report --stdio -b -s symbol -q'
	expect succeeded
	expect prints '[.] huge'
}

# perf exits with the negative of an errno. EFAULT is 14, and ENOMEM is 12.
# bats test_tags=ours, proves:keep-the-errno-of-a-piped-or-compressed-event
@test "a piped event keeps its errno" {
	damaged_sample 1 pipe
	show 'perf script -i - <perf.data >/dev/null 2>&1'
	expect same "$status" 242
}

# bats test_tags=ours, proves:stop-at-an-error-while-a-full-queue-is-flushed
@test "so does one that fails while a full queue is flushed" {
	COUNT=2000 damaged_sample 1
	printf '[report]\nqueue-size = 70000\n' >.perfconfig
	show 'perf report --stdio >/dev/null 2>&1'
	expect same "$status" 242
}

# bats test_tags=proof, proves:return-enomem-if-a-thread-cannot-be-made
@test "so does a record that names a thread" {
	fixed_scenario calls
	# The first name is the idle thread's.
	FAIL_ALLOC_SKIP=1 starving 'comm_str__new .*comm__override' 'perf script >/dev/null'
	expect same "$status" 244
	expect not prints 'not permitted'
}

# bats test_tags=proof, proves:pass-enomem-up-from-a-sample
@test "so does a sample that lacks memory" {
	fixed_scenario calls
	starving hist_entry__new "perf annotate --stdio leaf"
	expect same "$status" 244
	expect not prints skipping
}

# bats test_tags=ours, proves:dont-blame-memory-for-a-bad-cpu-map-or-a-full-queue
@test "a queue that may hold no event does not lack memory" {
	scenario huge
	printf '[report]\nqueue-size = 1\n' >.perfconfig
	show 'perf report --stdio >/dev/null'
	expect failed
	expect not matches '[Mm]emory'
}
