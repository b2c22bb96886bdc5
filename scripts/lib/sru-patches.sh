# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# The patches of an update, as lines of "FILE <tab> fix|prerequisite". It comes after filing.sh, and works in $work.

# exported_files PATH: the patches that "make export" wrote, in order. PATH is its folder, or the mbox or folder in that.
exported_files() {
	local found=() path
	for path in "$1"/series "$1"/perf-extents/series "$1"/perf-extents-*.mbox "$1"; do
		[ ! -f "$path" ] || found+=("$path")
	done
	[ ${#found[@]} != 0 ] || die "$1 holds nothing that 'make export' wrote"
	[ ${#found[@]} = 1 ] || die "$1 holds several exports. Name one of:$(printf '\n  %s' "${found[@]%/series}")"
	mkdir "$work/export" || die "cannot write in $work"
	if [[ ${found[0]} == */series ]]; then
		while read -r path; do
			[[ $path == perf-extents/* ]] || continue
			tr -d '\r' <"${found[0]%series}${path#*/}" >"$work/export/${path##*/}" || die "cannot read a patch of ${found[0]}"
			echo "$work/export/${path##*/}"
		done < <(tr -d '\r' <"${found[0]}" && echo)
	else
		tr -d '\r' <"${found[0]}" | FOLDER=$work/export awk '
			/^From [0-9a-f]+ Mon Sep 17 / { close(file); file = ENVIRON["FOLDER"] "/" (++n); print file }
			file { print >file }'
	fi | grep . || die "${found[0]} has no patch of perf-extents"
}

# fix_subjects ID...: the subjects of their own patches, on any base.
fix_subjects() {
	local id name patch
	for id; do
		for name in $(fault_header "$id" Patch); do
			for patch in "$PATCHES"/*/"$name.patch"; do subject_of "$patch"; done
		done
	done
}

# with_roles ID...: the files on its input, each with its role for those faults.
with_roles() {
	local subjects patch role
	subjects=$(fix_subjects "$@")
	while IFS= read -r patch; do
		if grep -qxF -- "$(subject_of "$patch")" <<<"$subjects"; then role=fix; else role=prerequisite; fi
		printf '%s\t%s\n' "$patch" $role
	done
}

# faults_reached ID...: the other faults of which the update, in $work/patches, has each patch.
faults_reached() {
	local subjects id patch fixes
	subjects=$(while IFS=$'\t' read -r patch _; do subject_of "$patch"; done <"$work/patches")
	for id in $(fault_ids); do
		[[ " $* " != *" $id "* ]] || continue
		fault_is_in "$id" "$base" || continue
		fixes=$(for patch in $(fault_patches "$id" "$base"); do patch_subject "$patch"; done)
		[ -z "$fixes" ] || grep -qvxF -- "$subjects" <<<"$fixes" || echo "$id"
	done
}

diffstat() {
	local files
	mapfile -t files < <(cut -f 1 "$work/patches")
	awk -f "$SCRIPTS/lib/diffstat.awk" "${files[@]}" </dev/null
}
