# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# Making perf's allocations fail. All of this takes "needs injection".

# sweep [OPTION...] -- PERF-ARGUMENT...: fail each allocation in turn, and expect no bad outcome outside
# the libraries in library-exceptions. With STRIDE=N it takes every Nth, and SEED chooses which.
# BEYOND holds other arguments of perf, parted by semicolons, whose sites it leaves out.
# KNOWN is a regular expression for the outcomes that the manual lists as limits.
sweep() {
	local options=() bad
	[ -z "${STRIDE:-}" ] || options=(--stride "$STRIDE" --seed "${SEED:-1}")
	[ -z "${BEYOND:-}" ] || options+=(--beyond "'$BEYOND'")
	while [ "$1" != -- ]; do options+=("$(printf %q "$1")"); shift; done
	CPU=600 PATIENCE=1800 show "perf-replay sweep --timeout 60 ${options[*]} -- perf ${*:2}"
	[ "$status" -le 1 ] || broken "the sweep could not run: ${output##*perf-replay: }"
	bad=$(grep -vE "^#|${KNOWN:+$KNOWN|}	($(rows "$SCENARIOS/library-exceptions" | cut -f1 | paste -sd '|'))[.+-]" <<<"$output") || :
	expect same "$(grep -v '^hang' <<<"$bad")" ''
	[ -z "$bad" ] || broken "perf did not end in 60 s after a failed allocation; it hangs, or this machine is too busy"
	[ -n "${STRIDE:-}" ] || control "no failed allocation made perf fail" matches ' [1-9][0-9]* clear message'
}

# tui_sym_sites READY PERF-ARGUMENT...: write "NUMBER SITE" in $PRIVATE/own for each site that perf reaches only
# in the TUI and only when it sorts by symbol. READY is a check that it has processed samples.
tui_sym_sites() {
	local run runs=('--tui --sort=dso' '--stdio --sort=sym' '--tui --sort=sym')
	for run in "${runs[@]}"; do
		rm -f "$PRIVATE/sites$run"
		# shellcheck disable=SC2086 # its words
		tui env LD_PRELOAD="$INJECTOR" FAIL_ALLOC_LOG="$PRIVATE/sites$run" perf "${@:2}" $run >/dev/null
		within 20 "$1"
	done
	stop_terminal
	awk 'FILENAME != ARGV[3] { other[$0]; next } !($0 in other) { print FNR, $0 }' "${runs[@]/#/$PRIVATE/sites}" >"$PRIVATE/own"
}

# perf has ended, or shows its events or a row.
reported() { ended || shows 'Available samples' || screen | grep -qE '^[ +-]*[0-9]+\.[0-9]+% '; }

# annotation_sites OPTION...: set SITES to where perf report allocates to keep samples for annotation. It does so
# only in the TUI and when it sorts by symbol, which finds them in a stripped binary of any version.
annotation_sites() {
	tui_sym_sites reported report "$@"
	# Those for the first sample follow each other. Later ones are for drawing.
	mapfile -t SITES < <(awk 'NR > 1 && $1 != last + 1 { exit } { last = $1; print }' "$PRIVATE/own" | cut -d' ' -f2-)
	[ ${#SITES[@]} = 0 ] || return 0
	# Ours does, so the suite does not let it off.
	[ -n "${EXTENTS_EVIDENCE:-}" ] || broken "the allocations for annotation were not found"
	moot "this perf allocates nothing for annotation while it processes samples"
}

# top_annotation_sites: the same for the perf top of "spinning". What that allocates differs from run to run,
# so a site counts only if perf report allocates for annotation in the same function.
top_annotation_sites() {
	local callers
	EDIT='s/ branch=.*//' scenario huge
	annotation_sites -n
	callers=" ${SITES[*]%% *} "
	tui_sym_sites reported "${top[@]}"
	mapfile -t SITES < <(awk -v callers="$callers" 'index(callers, " " $2 " ")' "$PRIVATE/own" | cut -d' ' -f2-)
	[ ${#SITES[@]} -gt 0 ] || untestable "the allocations for annotation were not found in this perf top"
}

# tui_failing SITE PERF-ARGUMENT...: with every allocation at that site failing. "injected" checks that one has.
tui_failing() {
	cp "$INJECTOR" .
	rm -f failures
	tui env LD_PRELOAD=./fail-alloc.so FAIL_ALLOC_LOG=failures FAIL_ALLOC_ALWAYS=1 FAIL_ALLOC_SITE="$1" perf "${@:2}"
}

injected() { [ -s failures ]; }

# The rest finds an allocation by the functions that make it, and so needs a perf with symbols.

# sites_in PATTERN: those in the file "sites" whose functions, innermost first, match that regular expression.
sites_in() {
	grep -oE '[^ ]+' sites | grep -v + | sort -u | addr2line -afie "$PERF" | awk -v pattern="$1" '
		NR == FNR && sub(/^0x0*/, "") { frame = $0; line = 0; next }
		NR == FNR { if (line++ % 2 == 0) names[frame] = names[frame] " " $0; next }
		{ all = ""; for (i = 1; i <= NF; i++) all = all names[$i] }
		all " " ~ pattern { print }' - sites
}

# site PATTERN COMMAND...: the first such site, after COMMAND has added its own.
site() {
	LD_PRELOAD=$INJECTOR FAIL_ALLOC_LOG=sites "${@:2}" >/dev/null 2>&1
	sites_in "$1" | sed -n 1p | grep .
}

# perf_with LIBRARY [VARIABLE=VALUE]: from now on, "perf" has that library preloaded, and that setting.
perf_with() {
	rm "$PRIVATE/bin/perf"
	printf '#!/bin/bash\nLD_PRELOAD=%q %s exec %q "$@"\n' "$1" "${2:-}" "$PERF" >"$PRIVATE/bin/perf"
	chmod +x "$PRIVATE/bin/perf"
}

# find_sites COMMAND: into the file "sites".
find_sites() {
	needs injection addr2line
	rm -f sites
	perf_with "$INJECTOR" FAIL_ALLOC_LOG=sites
	show "$1" >/dev/null
}

function_in() { echo "$(grep -oE '\w+' <<<"$1" | sed -n 1p)()"; }

# failing_in PATTERN SITE: from now on, perf lacks memory once, at that site. "injected" checks that it has.
failing_in() {
	[ -n "$2" ] || untestable "this perf makes no allocation in $(function_in "$1"), or has no symbols to find it by"
	echo "With an allocation in $(function_in "$1") failing:"
	rm -f failures
	perf_with "$INJECTOR" "FAIL_ALLOC_LOG=failures FAIL_ALLOC_SITE='$2'"
}

# starving PATTERN COMMAND: show it, with the first allocation that matches failing.
starving() {
	find_sites "$2"
	failing_in "$1" "$(sites_in "$1" | sed -n 1p)"
	show "$2"
	control "the allocation in $(function_in "$1") was not reached again" injected
}

# expect_survival PATTERN COMMAND: it makes allocations that match, and none makes it crash or spin by failing.
expect_survival() {
	find_sites "$2"
	survives_sites "$@"
}

# The same for a fix that removes the allocation: a command that then succeeds without it passes.
expect_survival_or_none() {
	find_sites "$2"
	[ -z "$(sites_in "$1")" ] || { survives_sites "$@"; return; }
	expect_none "$1"
}

expect_none() {
	control "no allocation of this perf has a function's name" test -n "$(sites_in ' [a-z]')"
	echo "perf makes no allocation in $(function_in "$1")."
	expect succeeded
}

# expect_whole_or_none PATTERN COMMAND: whichever allocation that matches fails, the command prints what it always does.
expect_whole_or_none() {
	local site sites whole
	find_sites "$2"
	whole=$output
	mapfile -t sites < <(sites_in "$1")
	[ ${#sites[@]} -gt 0 ] || expect_none "$1"
	for site in "${sites[@]}"; do
		failing_in "$1" "$site"
		show "$2"
		control "the allocation in $(function_in "$1") was not reached again" injected
		expect succeeded
		expect same "$output" "$whole"
	done
}

survives_sites() {
	local site sites reached=''
	mapfile -t sites < <(sites_in "$1")
	for site in "${sites[@]:-}"; do
		failing_in "$1" "$site" >/dev/null
		CPU=10 show "$2" >/dev/null
		! injected || reached=$site
		if crashed || spun; then break; fi
	done
	control "no allocation in $(function_in "$1") was reached again" test -n "$reached"
	failing_in "$1" "$site"
	CPU=10 show "$2"
	expect not crashed
	expect not spun
}

# expect_told PATTERN COMMAND: when that allocation fails, so does the command, and it names memory.
expect_told() {
	starving "$@"
	expect failed
	expect matches '[Mm]emory'
}
