# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The benchmark's part on JIT maps, with its input.

# jit_map PID LINES REUSE: write that process's map, and jit.data with 1,000 samples in it.
# With REUSE=1 the lines fall at random in a space for a quarter of them, and otherwise they follow each other.
jit_map() {
	awk -v lines="$2" -v reuse="$3" -v pid="$1" 'BEGIN {
		srand(1)
		printf "pid %x\nmap 10000000 40000000 0 0 //anon\n", pid >"jit.process"
		for (i = 0; i < lines; i++) {
			start = 268435456 + (reuse ? int(rand() * lines) * 64 : i * 256)
			printf "%x %x JS:*function%d /srv/app/module.js:%d\n", start, 128 + i % 5 * 32, i, i
			if (i % (lines / 1000) == 0)
				printf "sample %x\n", start + 8 >"jit.process"
		}
	}' >"/tmp/perf-$1.map"
	"$REPLAY" process jit.process jit.data
}

# perf looks for a map only in /tmp. No real process has so high a pid.
bench_jit() (
	local pid=$((5000000 + BASHPID)) command='script -F ip,sym -i jit.data' reuse count
	local what=('Lines of a JIT map that follow each other' 'Lines of a JIT map that reuse code space')
	# shellcheck disable=SC2064 # the pid is gone by then
	trap "rm -f /tmp/perf-$pid.map" EXIT
	for reuse in 0 1; do
		table "${what[reuse]}, stock beside patched"
		for count in 100000 1000000; do
			jit_map $pid $count $reuse
			eval "./patched $command" >names 2>/dev/null || die "patched perf fails on a JIT map of $count lines"
			! grep -qF '[unknown]' names || die "patched perf leaves samples unnamed in a JIT map of $count lines"
			ROUNDS=${ROUNDS:-7} compare peak_rss "$count, stock" "./stock $command" "$count, patched" "./patched $command"
		done
	done
)
