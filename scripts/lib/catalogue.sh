# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The faults, from the headers of their files, and the series in $PATCHES.

# In a checkout, or installed.
FAULT_FILES=${PATCHES%/*}/tests/faults
[ -d "$FAULT_FILES" ] || FAULT_FILES=${PATCHES%/*}/faults

# By kind, in this order and then by the alphabet, and within a kind by number.
fault_ids() {
	printf '%s\n' "$FAULT_FILES"/[A-Z][0-9]*.bats | awk '{ gsub(/^.*\/|\.bats$/, "")
		kind = index("SMKAEHR", substr($0, 1, 1)); print (kind ? kind : 9), substr($0, 1, 1), substr($0, 2) }' |
		sort -k1,2 -k3n | awk '{ print $2 $3 }'
}

# fault_header ID Symptom|Cause|Affects|Risk|Bases|Requires|Patch: each value on a line.
fault_header() { sed -n "s/^# $2: *//p" "$FAULT_FILES/$1.bats"; }

# fault_is_in ID BASE: that base's stock perf has it.
fault_is_in() { [[ " $(fault_header "$1" Bases) " == *" $2 "* ]]; }

# series_of BASE: its patches in order; nothing if there is no such base.
series_of() {
	local file
	file=$(awk -v base="$1" '$1 "" == base { print $4 }' "$PATCHES/bases")
	[ -z "$file" ] || awk '!/^(#|$)/ { print $1 }' "$PATCHES/$file"
}

# fault_patches ID BASE: a header names a patch without folder and suffix, for each base that has such a file.
fault_patches() {
	series_of "$2" | awk -v names=" $(fault_header "$1" Patch | tr '\n' ' ')" \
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
