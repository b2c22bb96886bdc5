# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Timing commands in turn, and printing the figures as Markdown tables.

# medians COMMAND...: milliseconds for each, over rounds in which they take turns.
medians() {
	local round
	for ((round = 0; round < ${ROUNDS:-21}; round++)); do
		hyperfine -N -r 1 --export-csv round.csv "$@" >/dev/null 2>&1 || die "one of these fails: $*"
		awk -F , 'NR > 1 { print NR, $(NF - 6) * 1000 }' round.csv
	done | sort -k1,1n -k2,2g | awk -v rounds="${ROUNDS:-21}" '++n[$1] == int((rounds + 1) / 2) { print $2 }'
}

peak_rss() { eval "/usr/bin/time -o rss -f %M $1" >/dev/null 2>&1 && cat rss; }

# The least "ulimit -v", to 64 KiB, under which it works.
peak_address_space() {
	local low=0 high=4194304 middle
	while [ $((high - low)) -gt 64 ]; do
		middle=$(((low + high) / 2))
		if bash -c "ulimit -v $middle; $1; exit" >/dev/null 2>&1; then high=$middle; else low=$middle; fi
	done
	echo $high
}

# compare MEMORY-FUNCTION LABEL COMMAND...: a row for each, with ratios to the first.
compare() {
	local memory=$1 labels=() commands=() times i
	shift
	while [ $# -gt 0 ]; do labels+=("$1") commands+=("$2"); shift 2; done
	times=$(medians "${commands[@]}")
	for i in "${!labels[@]}"; do
		printf '%s\t%s\t%s\n' "${labels[i]}" "$(sed -n "$((i + 1))p" <<<"$times")" "$("$memory" "${commands[i]}")"
	done | awk -F '\t' 'NR == 1 { time = $2; kib = $3 }
		{ printf "| %s | %.1f | %.2f | %.1f | %.2f |\n", $1, $2, $2 / time, $3 / 1024, $3 / kib }'
}

table() { printf '\n### %s\n\n| | ms | ratio | %s | ratio |\n| --- | ---: | ---: | ---: | ---: |\n' "$1" "${2:-peak RSS, MiB}"; }
