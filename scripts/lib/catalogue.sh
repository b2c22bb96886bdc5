# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The faults in $PATCHES/faults, and the series beside it.

fault_ids() { awk '!/^#/ { print $1 }' "$PATCHES/faults"; }

# fault_field ID N
fault_field() { awk -F '\t' -v id="$1" -v n="$2" '$1 == id { print $n }' "$PATCHES/faults"; }

# series_of BASE: its patches in order; nothing if there is no such base.
series_of() {
	local file
	file=$(awk -v base="$1" '$1 "" == base { print $4 }' "$PATCHES/bases")
	[ -z "$file" ] || awk '!/^(#|$)/ { print $1 }' "$PATCHES/$file"
}

# fault_patches ID BASE
fault_patches() {
	series_of "$2" | awk -v names=" $(fault_field "$1" 4) " \
		'{ name = $0; gsub(/^.*\/|\.patch$/, "", name) } index(names, " " name " ")'
}

# parse_faults LIST: its ids, in capitals, one on a line. It may have commas or spaces.
parse_faults() {
	local ids id
	read -r -a ids <<<"${1//,/ }"
	for id in "${ids[@]^^}"; do
		fault_ids | grep -xF -- "$id" >/dev/null || { echo "error: there is no fault $id; there are: $(fault_ids | xargs)" >&2; return 1; }
		echo "$id"
	done
}

# no_proof_reason NAME: why that patch needs no proof in $BASE, if it needs none.
no_proof_reason() {
	awk -F '\t' -v name="$1" -v base="$BASE" \
		'$1 == name && ($2 == "all" || index("," $2 ",", "," base ",")) { print $3 }' "$PATCHES/unproved"
}

patch_subject() { sed -n '/^Subject: /{s/^Subject: \[PATCH\] //p;q}' "$PATCHES/$1"; }
