# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What patches change, and how much that is. It comes after prerequisites.sh and weave.sh.

read -r -a MEASURED_BASES <<<"$(bases)"

# changed_lines FOLDER: "PATCH <tab> FILE <tab> LINE" for each line that the patches there add or remove, with its sign.
changed_lines() {
	(cd "$1" && awk -v OFS='\t' '
		FNR == 1 { file = "" }
		/^--- (a\/|\/dev\/null)/ { file = substr($2, 3); next }
		file && /^\+\+\+ \/dev\/null/ { next }
		file && /^\+\+\+ b\// { file = substr($2, 3); next }
		file && /^[-+]/ { print FILENAME, file, $0 }' ./*/*.patch | cut -c3-)
}

# export_sizes FOLDER: "ID BASE LINES" for each fault that a base has. Tests and documentation do not count.
# It works in that folder.
export_sizes() {
	local BASE id
	for BASE in "${MEASURED_BASES[@]}"; do
		weave derive "$1/$BASE"
		changed_lines "$1/$BASE" | awk '$2 !~ /\/(tests|Documentation)\// { print $1 }' >"$1/$BASE.changed"
	done
	for id in $(fault_ids); do
		for BASE in "${MEASURED_BASES[@]}"; do
			! fault_is_in "$id" "$BASE" || echo "$id $BASE $(grep -cxFf <(fault_export "$id") "$1/$BASE.changed")"
		done
	done
}

# sizes_on 'BASE...': the lines of export_sizes on its input that are for those bases.
sizes_on() { awk -v bases=" $1 " 'index(bases, " " $2 " ")'; }

# summarize_sizes: "COUNT MEDIAN PERCENT-WITHIN-300 LARGEST" of the lines of export_sizes on its input.
summarize_sizes() {
	sort -k3n | awk '{ size[NR] = $3; small += $3 <= 300 }
		END { print NR, (size[int((NR + 1) / 2)] + size[int(NR / 2) + 1]) / 2, (NR ? int(100 * small / NR) : 100), size[NR] + 0 }'
}

# All lines under patches/ beside the newest base's patches.
older_lines() { (cd "$PATCHES" && find . -type f | cut -c3- | grep -vxFf <(series_of "$(newest_base)") | xargs cat) | wc -l; }
