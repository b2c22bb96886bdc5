# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The benchmark's part on what perf record itself costs.

# recorded PERF OPTIONS WORKLOAD: its milliseconds of processor time, its peak KiB and its lost samples.
# perf attaches to the workload's shell, so that the workload's own time is not counted.
recorded() {
	local shell
	rm -f go ended recorded.data
	mkfifo go ended
	bash -c "read -r <go; $3; echo >ended; read -r <go" >/dev/null &
	shell=$!
	# shellcheck disable=SC2086 # its words
	(ulimit -f $((1 << 20)) && TIMEFORMAT='%3U %3S' && time timeout 300 /usr/bin/time -o rss -f %M \
		"./$1" record -q -e cpu-clock $2 -o recorded.data -p $shell -- sh -c 'echo >go; read -r line <ended') 2>cpu ||
		{ kill $shell; die "$1 perf cannot record: $(<cpu)"; }
	echo >go
	wait $shell
	echo "$(awk 'END { print ($1 + $2) * 1000 }' cpu) $(<rss)" \
		"$("./$1" report --stats -i recorded.data 2>/dev/null | awk '$1 == "LOST_SAMPLES" { n = $3 } END { print n + 0 }')"
}

# recorders LABEL OPTIONS WORKLOAD BEFORE: two rows, with medians over rounds in which the two take turns. BEFORE is run before each.
recorders() {
	local round perf rounds=${ROUNDS:-5}
	for ((round = 0; round < rounds; round++)); do
		for perf in stock patched; do
			eval "$4"
			echo "$perf $(HOME=$PWD/home-$perf recorded $perf "$2" "$3")"
		done
	done | sort -k1,1r -k2,2g | awk -v label="$1" -v middle=$(((rounds + 1) / 2)) '
		{ lost[$1] += $4 }
		++n[$1] == middle { ms[$1] = $2; kib[$1] = $3 }
		END {
			for (i = 1; i <= split("stock patched", perf); i++)
				printf "| %s, %s | %.0f | %.2f | %.1f | %.2f | %d |\n", label, perf[i], ms[perf[i]],
					ms[perf[i]] / ms["stock"], kib[perf[i]] / 1024, kib[perf[i]] / kib["stock"], lost[perf[i]]
		}'
}

bench_record() {
	# shellcheck disable=SC2016 # for the workload's shell
	local build='for i in $(seq 700); do cc -c small.c; done' fresh='rm -rf home-$perf/.debug'
	"$REPLAY" events user >/dev/null 2>&1 || { printf '\nperf record is not permitted here.\n'; return; }
	mkdir -p home-stock home-patched
	echo 'int one(void) { return 1; }' >small.c
	cc -O1 -Wl,--build-id=none -o server -x c - <<<$'#include <time.h>\nint main(void) { while (clock() < 5 * CLOCKS_PER_SEC) for (volatile int i = 0; i < 1000000; i++); }'
	printf '\n### What perf record itself costs\n\n| | CPU ms | ratio | peak RSS, MiB | ratio | lost samples |\n| --- | ---: | ---: | ---: | ---: | ---: |\n'
	recorders '2,100 short processes, empty cache' -g "$build" "$fresh"
	recorders '2,100 short processes' -g "$build" :
	recorders 'A server, for 5 s' -g ./server :
	recorders 'A server, for 5 s, with DWARF stacks' '-F 999 --call-graph dwarf' ./server :
}
