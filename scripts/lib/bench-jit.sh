# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The benchmark's parts on JIT maps, with their inputs.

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
			eval "./patched $command --trust-files" >names 2>/dev/null || die "patched perf fails on a JIT map of $count lines"
			! grep -qF '[unknown]' names || die "patched perf leaves samples unnamed in a JIT map of $count lines"
			ROUNDS=${ROUNDS:-7} compare peak_rss "$count, stock" "./stock $command" "$count, patched" "./patched $command"
		done
	done
)

# A runtime maps a piece of one memfd for each piece of code. The process has no JIT map.
bench_memfd() {
	local command='script -F ip,sym -i memfd.data'
	awk -v pid=$((5000000 + BASHPID)) 'BEGIN {
		printf "pid %x\n", pid
		for (i = 0; i < 100000; i++)
			printf "map %x 1000 %x 7 /memfd:doublemapper (deleted)\n", 268435456 + i * 8192, i * 4096
		for (i = 0; i < 100000; i += 100)
			printf "sample %x\n", 268435456 + i * 8192
	}' >memfd.process
	"$REPLAY" process memfd.process memfd.data
	table '1,000 samples in 100,000 maps of a memfd'
	compare peak_rss stock "./stock $command" patched "./patched $command"
}

# Each perf records 5 s of a node process that reuses its code space and runs on, and names the samples.
bench_node() {
	local ms perf pid
	printf '\n%s\n' '| Each function runs for | perf | JIT samples | As in the jitdump | Another name | [unknown] |'
	echo '| --- | --- | --- | --- | --- | --- |'
	for ms in 100 10; do
		for perf in stock patched; do
			node --expose-gc --perf-basic-prof --perf-prof "$TOP/tests/scenarios/churn.js" 9 $ms &
			pid=$!
			sleep 1
			timeout 60 "./$perf" record -q -k mono -e cpu-clock:u -o node.data -p $pid -- sleep 5
			wait $pid
			echo "| $ms ms | $perf | $("./$perf" script -i node.data --ns -F time,ip,sym,dso 2>/dev/null |
				node "$TOP/tests/scenarios/churn-score.js" jit-$pid.dump) |"
			rm /tmp/perf-$pid.map
		done
	done
}
