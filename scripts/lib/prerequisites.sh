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

# fault_export ID: the patches that "make export FAULTS=ID" writes for $BASE, if that has the fault.
fault_export() {
	local fixes
	mapfile -t fixes < <(fault_patches "$1" "$BASE")
	with_prerequisites "${fixes[@]}"
}

# list_patches PATCH...: "FILE <tab> fix|prerequisite" for those of $BASE and all that they need, in order.
list_patches() {
	local patch
	for patch in $(with_prerequisites "$@"); do
		printf '%s\t%s\n' "$PATCHES/$patch" "$([[ " $* " == *" $patch "* ]] && echo fix || echo prerequisite)"
	done
}

# export_list ID...: the same for the export of those faults, onto the tree in $LINUX or else onto $BASE.
# A fault that is not there adds nothing, and is named on stderr. For a tree, it fails as scripts/port does.
export_list() {
	local id fixes=()
	[ -z "${LINUX:-}" ] || { "${BASH_SOURCE[0]%/*}/../port" --faults "$*"; return; }
	for id; do
		fault_is_in "$id" "$BASE" || { echo "$id: Linux $BASE does not have this fault, and needs no patch for it." >&2; continue; }
		mapfile -t -O ${#fixes[@]} fixes < <(fault_patches "$id" "$BASE")
	done
	list_patches "${fixes[@]}"
}

# git_diff FILE: that patch's diff as git writes it, which alone can give a shell test its run bit.
git_diff() {
	sed -n '/^--- \(a\/\|\/dev\/null\)/,$p' "$1" | awk '
		/^--- (a\/|\/dev\/null)/ { old = $0; next }
		old && /^\+\+\+ b\// {
			file = substr($2, 3)
			print "diff --git a/" file " b/" file
			if (old ~ /dev\/null/) print "new file mode " (file ~ /\.sh$/ ? 100755 : 100644)
			print old; old = ""
		}
		{ print }'
}

# patch_topics: "PATCH TOPIC" for $BASE's series. A patch in a base's folder has the topic of its section.
patch_topics() {
	awk '/^# / { section = $2 } /^(#|$)/ { next }
		{ split($1, path, "/"); print $1, (path[1] ~ /^[0-9]/ ? section : path[1]) }' "$PATCHES/$(base_field 4)"
}
