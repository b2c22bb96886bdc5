# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What a cover letter may claim. It comes after catalogue.sh.

# faults_fixed whole|part PATCH...: $BASE's faults whose patches are all among those, or only some.
faults_fixed() {
	# shellcheck disable=SC2046 # one argument each
	(cd "$FAULT_FILES" && awk -v extent="$1" -v chosen=" ${*:2} " -v base="$BASE" "$AWK_GUARD"'
		function finish() { if (has && taken && (missing ? "part" : "whole") == extent) print id }
		NR == FNR { name = $0; gsub(/^.*\/|\.patch$/, "", name); path[name] = $0; next }
		FNR == 1 { finish(); id = FILENAME; sub(/\.bats$/, "", id); has = taken = missing = 0 }
		sub(/^# Bases: */, "") { has = holds($0, base) }
		sub(/^# Patch: */, "") && $0 in path { if (index(chosen, " " path[$0] " ")) taken++; else missing++ }
		END { finish() }' - $(fault_ids | sed 's/$/.bats/')) < <(series_of "$BASE")
}

# symptoms whole|part PATCH...: the same, as a list in a letter.
symptoms() {
	local id
	for id in $(faults_fixed "$@"); do
		fault_header "$id" Symptom | fold -sw 69 | sed 's/ $//; 1s/^/ - /; 1!s/^/   /'
	done
}

# cover_faults PATCH...: the paragraphs on what those fix.
cover_faults() {
	symptoms whole "$@" | sed '1i\\nIt fixes these faults:\n'
	symptoms part "$@" | sed '1i\\nIt has a part of the fix for these, and other topics have the rest:\n'
}
