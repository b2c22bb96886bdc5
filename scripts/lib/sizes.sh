# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What patches change, and how much that is. It reads $PATCHES, and comes after prerequisites.sh.

# The bases whose exports are measured: the newest, and an old one that distributions still patch.
MEASURED_BASES=(7.3 6.1)

# changed_lines PATCH...: "PATCH <tab> FILE <tab> LINE" for each line that they add or remove, with its sign.
changed_lines() {
	[ $# = 0 ] || (cd "$PATCHES" && awk -v OFS='\t' '
		FNR == 1 { file = "" }
		/^--- (a\/|\/dev\/null)/ { file = substr($2, 3); next }
		file && /^\+\+\+ \/dev\/null/ { next }
		file && /^\+\+\+ b\// { file = substr($2, 3); next }
		file && /^[-+]/ { print FILENAME, file, $0 }' "$@")
}

# export_sizes: "ID BASE LINES" for each fault that a measured base has. Tests and documentation do not count.
export_sizes() {
	local BASE id exported
	for id in $(fault_ids); do
		for BASE in "${MEASURED_BASES[@]}"; do
			fault_is_in "$id" "$BASE" || continue
			mapfile -t exported < <(fault_export "$id")
			echo "$id $BASE $(changed_lines "${exported[@]}" | awk '$2 !~ /\/(tests|Documentation)\// { n++ } END { print n + 0 }')"
		done
	done
}

# summarize_sizes: "COUNT MEDIAN PERCENT-WITHIN-300 LARGEST" of the lines of export_sizes on its input.
summarize_sizes() {
	sort -k3n | awk '{ size[NR] = $3; small += $3 <= 300 }
		END { print NR, (size[int((NR + 1) / 2)] + size[int(NR / 2) + 1]) / 2, (NR ? int(100 * small / NR) : 100), size[NR] + 0 }'
}

# older_lines BASE|all: all lines of the patches in that older base's folder, or in that of each.
older_lines() { (cd "$PATCHES" && find . -path "./${1/all/[0-9]*}/*.patch" -exec cat {} +) | wc -l; }
