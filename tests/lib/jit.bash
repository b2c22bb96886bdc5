# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# Reconstructed recordings of a process that runs code from a JIT.

# jit_process [MAPPING-NAME...] -- ADDRESS...: write perf.data, with a mapping of 64 KiB for each name from 10000 on.
# MAP is where perf looks for the process's map. No real process has so high a pid.
jit_process() {
	local pid=$((5000000 + BASHPID)) n=0
	MAP=/tmp/perf-$pid.map
	fresh_folder
	{
		printf 'pid %x\n' $pid
		for (( ; $# > 0; )); do
			[ "$1" != -- ] || break
			n=$((n + 1))
			echo "map ${n}0000 10000 3000 $n $1"
			shift
		done
		echo "sample ${*:2}"
	} >process
	"$REPLAY" process process perf.data
}

# jit_family LINE...: write perf.data from lines of "perf-replay process", which starts in process 1 and may
# fork 2 and 3. Their maps are the files 1.map, 2.map and 3.map, and FIRST is the real pid before them.
jit_family() {
	local line
	FIRST=$((5000000 + 4 * BASHPID))
	fresh_folder
	for line in 'pid 1' "$@"; do
		if [[ $line =~ ^(pid|fork)\ (.)$ ]]; then printf '%s %x\n' "${BASH_REMATCH[1]}" $((FIRST + BASH_REMATCH[2])); else echo "$line"; fi
	done >process
	"$REPLAY" process process perf.data
}

# with_maps COMMAND: show that line of shell while those files are the processes' maps.
with_maps() {
	local n copy='' maps=''
	for n in 1 2 3; do
		[ ! -e $n.map ] || copy+="cp -p $n.map /tmp/perf-$((FIRST + n)).map; " maps+=" /tmp/perf-$((FIRST + n)).map"
	done
	show "$copy$1; result=\$?; rm$maps; (exit \$result)"
}

# with_map COMMAND: show that line of shell while the file jit.map is the process's map.
with_map() { show "cp jit.map $MAP; $1; result=\$?; rm $MAP; (exit \$result)"; }

# What follows the address in each line of the perf script that was last shown.
jit_names() { sed -nE 's/^ +[0-9a-f]+ //p' <<<"$output" | paste -sd,; }
