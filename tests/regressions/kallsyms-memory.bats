#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A search of the kernel by name makes every symbol. The table of kallsyms must not be held beside them.

load ../lib/fault

# least PERF TEXT ARGUMENT...: the lowest limit on the address space, in KiB, under which that command prints the text.
least() {
	local low=0 high=262144 limit
	while ((high - low > 256)); do
		limit=$(((low + high) / 2))
		if [[ $( (ulimit -c 0 -v $limit; "$1" "${@:3}") 2>/dev/null) == *"$2"* ]]; then high=$limit; else low=$limit; fi
	done 2>/dev/null
	echo $high
}

# bats test_tags=ours
@test "perf kallsyms needs at most a tenth more address space for the symbols than stock" {
	local start symbols
	needs kernel-symbols
	! is_sanitized || skip "a sanitized perf cannot be kept short of memory"
	start=$(least "$PERF" version version)
	symbols=$(($(least "$STOCK" '(0x' kallsyms schedule) - $(least "$STOCK" version version)))
	show "ulimit -v $((start + symbols * 11 / 10)); perf kallsyms schedule"
	expect prints '(0x'
}
