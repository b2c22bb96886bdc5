# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What patches need, by the "Needs:" lines of their headers. It reads $PATCHES, and comes after catalogue.sh.

# with_prerequisites PATCH...: those and all that they need in $BASE, in the series' order.
# A name that this base lacks is ignored.
with_prerequisites() {
	local all
	mapfile -t all < <(series_of "$BASE")
	notes_of Needs | awk -v series="${all[*]}" -v chosen=" $* " '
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

# relisted FOLDER: the lines of list_patches on its input, for those of their patches that weave wrote in that folder.
relisted() {
	local patch role
	while IFS=$'\t' read -r patch role; do
		[ ! -f "$1/${patch#"$PATCHES/"}" ] || printf '%s\t%s\n' "$1/${patch#"$PATCHES/"}" "$role"
	done
}

# list_patches PATCH...: "FILE <tab> fix|prerequisite" for those of $BASE and all that they need, in order.
list_patches() {
	local patch
	for patch in $(with_prerequisites "$@"); do
		printf '%s\t%s\n' "$PATCHES/$patch" "$([[ " $* " == *" $patch "* ]] && echo fix || echo prerequisite)"
	done
}

# export_list ID...: the same for the export of those faults. One that $BASE lacks adds nothing, and is named on stderr.
export_list() {
	local id fixes=()
	for id; do
		if fault_is_in "$id" "$BASE"; then
			mapfile -t -O ${#fixes[@]} fixes < <(fault_patches "$id" "$BASE")
		elif is_unmended_in "$id" "$BASE"; then
			echo "$id: Linux $BASE may have this fault, but $(mended_only "$id")." >&2
		else
			echo "$id: Linux $BASE does not have this fault, and needs no patch for it." >&2
		fi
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
