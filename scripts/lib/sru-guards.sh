# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# Where is the perf after an update worse than the one before? It comes after judge.sh, and works in $work.
# Each function prints lines of "worse|compared|apart <tab> WHAT <tab> WHY". What is apart could not be compared.

# guard_cases SIDE FILE: run that file of tests/regressions, in which "stock perf" is the one before.
guard_cases() {
	local path=$work/$1/guard-${2##*/}
	: >"$path.cases"
	BASE=$base STOCK=${perfs[before]} EXTENTS_CASES=$path.cases on_side "$1" outcomes "${perfs[$1]}" "$path" '!ours,!slow,!proof' "$2" >"$path.outcomes"
	rm -rf "$path"
}

compare_guards() {
	local file side name
	for file in "$DATA"/regressions/*.bats; do
		for side in before after; do
			[ "$(jobs -pr | wc -l)" -lt "${JOBS:-$(nproc)}" ] || wait -n
			guard_cases $side "$file" &
		done
	done
	wait
	for file in "$DATA"/regressions/*.bats; do
		name=${file##*/}
		awk -F '\t' -f "$SCRIPTS/lib/cases.awk" "$work"/{before,after}/"guard-$name.cases" | sed "s/\t/\t${name%.bats}: /"
		sed -n "s/^broken\t\(bats could not run it\)/apart\t${name%.bats}\t\1/p" "$work"/{before,after}/"guard-$name.outcomes" | uniq
	done
}

# compare_histories RUNS: only a sample that was named rightly before counts, and a history that was read before.
compare_histories() {
	local folder=$work/histories
	mkdir "$folder"
	cp "$SCRIPTS/lib/only-agreed" "$folder/before" && cp "$folder"/{before,after} && : >"$folder/changed" || return
	BEFORE_PERF=${perfs[before]} AFTER_PERF=${perfs[after]} CHANGED_NAMES=$folder/changed LSAN_OPTIONS=detect_leaks=0 \
		"$REPLAY" history --runs "$1" --examples 0 "$folder/before" "$folder/after" >"$folder/log" 2>&1
	awk -v runs="$1" -v OFS='\t' '
		FILENAME == ARGV[1] { name[$1 ":", $2] = $3; next }
		{ last = $0 }
		/^# seed [0-9]+: stock is right nowhere/ { unread[$3]; unreads++ }
		/^seed [0-9]+: worse than stock: / {
			sub(/;$/, "", $11)
			if (!worse++) first = "seed " $2 " " $9 " is " $11 ", and now " name[$2, $7]
		}
		/^seed [0-9]+: perf/ && !($2 in unread) && !worse++ { first = $0 }
		END {
			if (worse) print "worse", "random histories", worse " of " runs " are worse, first: " first
			else if (last !~ /histories fail$/) print "apart", "random histories", last
			else if (unreads == runs) print "apart", "random histories", "before, none could be read"
			else print "compared", "random histories", ""
		}' "$folder/changed" "$folder/log"
}

# A fault that stays can still get worse: one of its tests may find it only after.
compare_fault_tests() {
	local id test
	for id; do
		for test in $(tests_with "$id" absent present); do
			printf 'worse\t%s: %s\tit finds the fault only after\n' "$id" "$(<"$work/after/faults/$id.steps/$test/name")"
		done
	done
}

# tests_with ID BEFORE AFTER: the numbers of that fault's tests with these outcomes.
tests_with() {
	local steps=faults/$1.steps test=0
	while [ -d "$work/after/$steps/$((++test))" ]; do
		[ "$(cat "$work"/{before,after}/"$steps/$test/outcome" 2>/dev/null)" != "$2"$'\n'"$3" ] || echo $test
	done
}
