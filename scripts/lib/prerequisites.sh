# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What patches need, by the "Needs:" lines of their headers. It reads $PATCHES, and comes after catalogue.sh.

# declared_needs PATCH...: "PATCH NAME" for each of their "Needs:" lines.
declared_needs() {
	[ $# = 0 ] || (cd "$PATCHES" && awk '/^--- (a\/|\/dev\/null)/ { nextfile } /^Needs:/ { print FILENAME, $2 }' "$@")
}

# with_prerequisites PATCH...: those and all that they need in $BASE, in the series' order.
# A name that this series lacks is ignored, as a file that several bases share has the needs of each.
with_prerequisites() {
	local all
	mapfile -t all < <(series_of "$BASE")
	declared_needs "${all[@]}" | awk -v series="${all[*]}" -v chosen=" $* " '
		{ needs[$1] = needs[$1] " " $2 " " }
		END {
			for (i = split(series, patch, " "); i > 0; i--) {
				name = patch[i]
				gsub(/^.*\/|\.patch$/, "", name)
				if (!index(chosen, " " patch[i] " ") && !index(needed, " " name " ")) continue
				needed = needed needs[patch[i]]
				kept = patch[i] "\n" kept
			}
			printf "%s", kept
		}'
}

# fault_export ID: the patches that "make export FAULTS=ID" writes for $BASE.
fault_export() {
	local fixes
	mapfile -t fixes < <(fault_patches "$1" "$BASE")
	with_prerequisites "${fixes[@]}"
}

# patch_topics: "PATCH TOPIC" for $BASE's series. A patch in a base's folder has the topic of its section.
patch_topics() {
	awk '/^# / { section = $2 } /^(#|$)/ { next }
		{ split($1, path, "/"); print $1, (path[1] ~ /^[0-9]/ ? section : path[1]) }' "$PATCHES/$(base_field 4)"
}
