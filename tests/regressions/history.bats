#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Random histories of modules and BPF around a recording, as Documentation/history.md describes them.
# scripts/sru plays them itself, as it holds a perf only to the names that the one before it got right.

load ../lib/fault

# bats test_tags=ours
@test "no history gives a name that the evidence refutes, or loses one that stock perf or the evidence gives" {
	local runs=1000
	# A stock perf that needs this patch takes longer, as it reads this machine's kallsyms in place of the cache.
	! has_patch dont-use-proc-kallsyms-for-another-build-id || runs=400
	expect perf-replay history --quick --runs $runs --examples 1 "$STOCK" "$PERF"
}

# bats test_tags=ours
@test "a trampoline whose unload was lost does not end a newer one before it" {
	expect perf-replay history --seed 2658 --runs 1 "$STOCK" "$PERF"
}

# bats test_tags=ours
@test "stock perf fails, and a failure can be had again and kept" {
	run -1 perf-replay history --runs 20 --examples 0 "$STOCK" "$STOCK"
	lacks "$output" ': worse than stock:'
	[[ ${lines[0]} =~ ^seed\ ([0-9]+):\ .*\ at\ ([0-9a-f]+)\  ]]
	local failure=${lines[0]} seed=${BASH_REMATCH[1]} address=${BASH_REMATCH[2]}

	run -1 perf-replay history --seed "$seed" --runs 1 --keep kept "$STOCK" "$STOCK"
	same "${lines[0]}" "$failure"
	has "$output" 'The recording starts'
	has "$(eval "$(sed -n 's/^# To see it: //p' <<<"$output")")" "$address"
	run -2 perf-replay history --seed "$seed" --runs 1 --keep kept "$STOCK" "$STOCK"
}

# bats test_tags=ours
@test "a perf that names nothing is worse than stock, and one that fails cannot be judged" {
	printf '#!/bin/bash\n%q "$@" | awk %q\n' "$STOCK" "{ print \$1, \"[unknown]\" }" >nameless
	chmod +x nameless
	run -1 perf-replay history --runs 5 "$STOCK" ./nameless
	has "$output" ': worse than stock:'
	# Beyond the histories for which it always asks stock perf, --quick finds the same.
	run -1 perf-replay history --runs 24 --examples 0 "$STOCK" ./nameless
	found=$(rows <<<"$output")
	run -1 perf-replay history --quick --runs 24 --examples 0 "$STOCK" ./nameless
	same "$(rows <<<"$output")" "$found"
	run -2 perf-replay history --runs 2 "$STOCK" false
	run -2 perf-replay history --runs 2 false "$STOCK"
}
