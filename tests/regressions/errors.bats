#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A lack of memory changes no workload's status and hides no other error, and nothing else is called one.

load ../lib/fault

# Allocations that perf record can do without.
OPTIONAL='^ (zalloc )?(map__new|comm__new|dso__new|strbuf_grow|symbol__new)'

# optional_sites COMMAND: set SITES to its first few.
optional_sites() {
	find_sites "$1"
	mapfile -t SITES < <(sites_in "$OPTIONAL" | head -n 12)
	[ ${#SITES[@]} -gt 0 ] || untestable "this perf has no symbols to find its allocations by"
}

@test "perf record returns its workload's status after a failed allocation" {
	needs recording
	record="perf record -o perf.data -N --no-bpf-event -e cpu-clock:u sh -c 'touch ran; exit 3'"
	optional_sites "$record"
	for site in "${SITES[@]}"; do
		rm -f ran
		failing_in "$OPTIONAL" "$site"
		show "$record"
		[ -e ran ] || continue
		expect same "$status" 3
		survived=1
	done
	control "no recording survived" test -n "${survived:-}"
}

@test "perf record tells of a full disk after a failed allocation" {
	needs recording
	# The limit on a file's size stands for the disk. The workload ends with the recording.
	record="trap '' XFSZ; ulimit -f 64; perf record -o perf.data -N --no-bpf-event -m 4 -F 2000 --call-graph dwarf,1024"
	record+=" -e cpu-clock:u perf-replay spin --timeout 20"
	optional_sites "$record"
	control "the file did not fill up" prints 'too large'
	for site in "${SITES[@]}"; do
		rm -f perf.data*
		failing_in "$OPTIONAL" "$site"
		show "$record"
		[[ -f perf.data && $(stat -c %s perf.data) = 65536 ]] || continue
		expect failed
		expect prints 'too large'
		survived=1
	done
	control "no recording survived" test -n "${survived:-}"
}

@test "a damaged CPU_MAP record is not a lack of memory" {
	scenario huge pipe
	# Type 74, 16 bytes long, with a map of the unknown kind 9.
	printf '\112\0\0\0\0\0\20\0\11\0\0\0\0\0\0\0' >>perf.data
	! reference script -F ip -i - <perf.data >/dev/null 2>&1 || skip "this perf takes any unknown kind for a mask"
	show 'perf script -F ip -i - <perf.data >/dev/null'
	expect failed
	expect not matches '[Mm]emory'
}

@test "nor is a queue that may hold no event" {
	scenario huge
	printf '[report]\nqueue-size = 1\n' >.perfconfig
	show 'perf report --stdio >/dev/null'
	expect failed
	expect not matches '[Mm]emory'
}

@test "a report stays whole without memory for its help text" {
	scenario calls
	report='perf report --stdio -q -n -s sym --kallsyms kallsyms'
	show "$report"
	whole=$output
	starving ' sort_help ' "$report"
	expect succeeded
	expect same "$output" "$whole"
}

@test "a report of types stays whole without memory for a histogram of each byte" {
	has_option annotate --data-type || skip "this perf has no data types"
	needs injection tui x86-64 cc objdump
	cc -g -O1 -fcf-protection=none -o pool -x c - <<-'END'
		struct pool { long hits; char table[1 << 27]; };
		long hits(struct pool *p) { return p->hits; }
		int main(void) { return 0; }
	END
	printf '%s\n' 'event cycles 0 0' 'program pool' 'sample 3 cycles hits' >pool.scenario
	perf-replay stage --portable --scenario pool.scenario "$CASES/null-addresses.case" . >/dev/null
	cp "$INJECTOR" .
	# The histogram has 16 bytes for each of the struct's.
	tui env LD_PRELOAD=./fail-alloc.so FAIL_ALLOC_ABOVE=$((1 << 30)) perf report --tui -s type
	within 30 past_warnings reported
	expect shows 'struct pool'
	expect_quit q
	expect same "$(exit_status)" 0
}

@test "perf script stays whole if libdw cannot open a program that has no source lines" {
	WORK_FLAGS=-g0 scenario calls
	script="perf script -F ip,sym --kallsyms kallsyms"
	grep -qa dso__libdw_dwfl "$STOCK" || skip "this perf does not ask libdw for source lines"
	find_sites "$script"
	whole=$output
	mapfile -t sites < <(sites_in '^ dso__libdw_dwfl[ .]')
	control "no allocation of libdw was found" test ${#sites[@]} -gt 0
	for site in "${sites[@]}"; do
		failing_in dso__libdw_dwfl "$site"
		show "$script"
		! crashed || continue
		expect succeeded
		expect same "$output" "$whole"
	done
}

@test "a map that there is no memory for costs nothing if no sample is in it" {
	EDIT='/^sample .* \(leaf\|middle\)/d; s/ caller=\(leaf\|middle\|main\)[+0-9]*//g' scenario calls
	expect_whole_or_none '^ (zalloc )?map__new ' "perf script -F ip,sym --kallsyms kallsyms"
	control "no map was lost" injected
}

# bats test_tags=proves:dont-fail-for-names-that-are-not-shown
@test "symbols that there is no memory for cost nothing if no name is shown" {
	EDIT='s/ branch=.*//' scenario huge
	for command in 'report --stdio -q -s comm,dso' 'script -F comm,ip,dso'; do
		expect_whole_or_none '^ symsrc__init ' "set -o pipefail; perf $command | xargs -L1"
		control "the program's symbols were not lost" injected
	done
}
