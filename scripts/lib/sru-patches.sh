# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# The patches of an update, as lines of "FILE <tab> fix|prerequisite|unrelated". It comes after filing.sh, and works in $work.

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

# stored_fixes ID...: their own patches, on any base, as the series names them.
stored_fixes() {
	local id name patch
	for id; do
		for name in $(fault_header "$id" Patch); do
			for patch in "$PATCHES"/*/"$name.patch"; do echo "${patch#"$PATCHES/"}"; done
		done
	done
}

stored_subjects() { sort -u | while read -r patch; do subject_of "$PATCHES/$patch"; done; }
listed_subjects() { cut -f 1 "$work/patches" | while IFS= read -r patch; do subject_of "$patch"; done; }

# with_roles ID...: the files on its input, each with its role for those faults.
# A version without a series may have taken its patches from any base.
with_roles() {
	local fixes own needed each patch subject role
	mapfile -t fixes < <(stored_fixes "$@")
	own=$(stored_fixes "$@" | stored_subjects)
	needed=$(for each in $(if [ -n "$(series_of "$base")" ]; then echo "$base"; else bases; fi); do
		BASE=$each with_prerequisites "${fixes[@]}"
	done | stored_subjects)
	while IFS= read -r patch; do
		subject=$(subject_of "$patch") role=unrelated
		! grep -qxF -- "$subject" <<<"$needed" || role=prerequisite
		! grep -qxF -- "$subject" <<<"$own" || role=fix
		printf '%s\t%s\n' "$patch" $role
	done
}

# without_patches ID...: those of which the update, in $work/patches, has no patch.
without_patches() {
	local listed id
	listed=$(listed_subjects)
	for id; do
		[[ $listed ]] && grep -qxF -- "$listed" <<<"$(stored_fixes "$id" | stored_subjects)" || echo "$id"
	done | xargs
}

# faults_reached ID...: the other faults of which the update, in $work/patches, has each patch.
faults_reached() {
	local subjects id patch fixes
	subjects=$(listed_subjects)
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
