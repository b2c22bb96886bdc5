# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What a cover letter may claim. It comes after catalogue.sh.

# faults_fixed whole|part PATCH...: $BASE's faults whose patches are all among those, or only some.
faults_fixed() {
	local id fixes included extent
	for id in $(fault_ids); do
		fault_is_in "$id" "$BASE" || continue
		fixes=$(fault_patches "$id" "$BASE")
		included=$(grep -xFf <(printf '%s\n' "${@:2}") <<<"$fixes") || continue
		if [ "$included" = "$fixes" ]; then extent=whole; else extent=part; fi
		[ "$extent" != "$1" ] || echo "$id"
	done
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
