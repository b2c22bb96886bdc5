# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# Merging patches of any base onto the source in $OWN/source, which is Linux $version. It works in the current folder;
# START is the one that the user's settings are relative to.
#
# STEPS is the stack of what has been taken. A step is a folder N/NAME with the files that it changed and, unless the
# source had that patch already, the refreshed patch. To undo steps is to shorten the stack.

STEPS=() steps_made=0
declare -A PATCH_OF NEEDS NEEDED_BY FILES
# Answers that are kept, as the search asks the same questions many times.
declare -A CONTAINED BUILT_UPON MERGED CONFLICTS FETCHED
# The files in which a step is next to code that differs. Such a step is taken only while close_will_do is set.
declare -A CLOSE
close_will_do=''

# Each base's patches go in "derived". PATCH_OF has their paths in there.
read_series() {
	local BASE patch name key value
	for BASE in $(bases); do
		weave derive "derived/$BASE" || die "the patches for Linux $BASE cannot be made"
		for patch in $(series_of "$BASE"); do
			name=${patch##*/}
			PATCH_OF[$BASE/${name%.patch}]=$BASE/$patch
		done
		while read -r patch value; do
			name=${patch##*/}
			NEEDS[$BASE/$patch]+=" $value" NEEDED_BY[$BASE/$value]+=" ${name%.patch}"
		done < <(notes_of Needs)
	done
	while read -r key value; do FILES[$key]+=" $value"; done < <(cd derived && awk '/^\+\+\+ b\// { print FILENAME, substr($2, 3) }' "${PATCH_OF[@]}")
}

undo_to() { STEPS=("${STEPS[@]:0:$1}"); }

# The refreshed patches, in order.
merged_patches() {
	local step
	for step in "${STEPS[@]}"; do [ ! -f "$step.patch" ] || echo "$step.patch"; done
}

# find_current FILE: set "current" to where its present content is.
find_current() {
	local step
	current=$OWN/source/$1
	for step in "${STEPS[@]}"; do [ ! -f "$step/$1" ] || current=$step/$1; done
	[ -f "$current" ] || current=/dev/null
}

# place PATCH FILE CONTENT: print that content with the patch's edits of that file, if each has just one place.
# Its status is 3 if the content has them already, and 1 if it takes a merge to tell.
place() { BASE=${1%%/*} weave place "${1#*/}" "$2" "$3"; }

# contains PATCH: the source has all of it, word for word.
contains() {
	local file status=3
	[ -n "${CONTAINED[$1]:-}" ] || for file in ${FILES[$1]}; do
		status=0
		[ ! -f "$OWN/source/$file" ] || place "$1" "$file" "$OWN/source/$file" >/dev/null || status=$?
		[ $status = 3 ] || break
	done
	[ "${CONTAINED[$1]:=$status}" = 3 ]
}

# built_upon BASE NAME: the source has a patch that needs this one, and that may have rewritten its lines.
built_upon() {
	local name found=no
	[ -n "${BUILT_UPON[$1/$2]:-}" ] || for name in ${NEEDED_BY[$1/$2]:-}; do
		if contains "${PATCH_OF[$1/$name]}" || built_upon "$1" "$name"; then found=yes; fi
	done
	[ "${BUILT_UPON[$1/$2]:=$found}" = yes ]
}

# make_sides PATCH: leave its files in sides/PATCH/{before,after}, as they are on its base with only what it needs.
make_sides() {
	local BASE=${1%%/*} sides=sides/$1 source needs patch file files=()
	[ ! -d "$sides/after" ] || return 0
	[ -n "${FETCHED[$BASE]:-}" ] ||
		FETCHED[$BASE]=$(cd "$START" && LINUX='' BASE=$BASE flock "$BUILD/bases.lock" "$TOP/scripts/fetch" >&2 && echo "$BUILD/$BASE/source" || echo none)
	source=${FETCHED[$BASE]}
	# Without a network, a base's own patches go on as they do in scripts/apply.
	[[ $source != none || $BASE != "${version%.*}" ]] || source=$OWN/source
	[ "$source" != none ] || return
	mapfile -t needs < <(with_prerequisites "${1#*/}")
	rm -rf "$sides"
	mkdir -p "$sides/tree"
	for patch in "${needs[@]}"; do
		for file in ${FILES[$BASE/$patch]}; do [[ ! -f $source/$file || " ${files[*]} " == *" $file "* ]] || files+=("$file"); done
	done
	[ ${#files[@]} = 0 ] || (cd "$source" && cp --parents -t "$OLDPWD/$sides/tree" "${files[@]}") || return
	weave lay "$source" "$sides/laid" "${needs[@]}" >"$sides/series" 2>/dev/null && [ -f "$sides/laid/${1#*/}" ] &&
		(cd "$sides/laid" && sed '$d' ../series | xargs cat /dev/null) | patch -d "$sides/tree" -p1 -F0 -f -s >/dev/null &&
		cp -al "$sides/tree" "$sides/before" &&
		patch -d "$sides/tree" -p1 -F0 -f -s <"$sides/laid/${1#*/}" >/dev/null &&
		mv "$sides/tree" "$sides/after"
}

# merge_file BASE PATCH FILE: print that file with the patch's changes. It returns 3 if there are none to make,
# 4 if they are next to code that differs from the base's, and 1 if they conflict.
merge_file() {
	local status=0 before=sides/$2/before/$3
	find_current "$3"
	place "$2" "$3" "$current" || status=$?
	[ $status = 1 ] || return $status
	conflict="${2#*/}, of the series for $1, conflicts in $3"
	[[ $current != /dev/null ]] || { conflict+=", which this source lacks"; return 1; }
	make_sides "$2" || { conflict+=", and no source of Linux $1 that it fits could be had for a merge"; return 1; }
	[ -f "$before" ] || before=/dev/null
	GIT_DIR=/dev/null GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 \
		git merge-file -p --diff3 "$current" "$before" "sides/$2/after/$3" >merged || [ $? -lt 128 ] || die "git cannot merge $3"
	awk -f "$TOP/scripts/lib/neighbours.awk" merged
}

# make_step BASE PATCH STEP: fill that folder, or set "conflict".
make_step() {
	local patch=$2 step=$3 file status old close=''
	mkdir -p "$step"
	: >refreshed
	for file in ${FILES[$patch]}; do
		status=0
		merge_file "$1" "$patch" "$file" >result || status=$?
		case $status in
		0) ;;
		1) return 1 ;;
		3) continue ;;
		4) close+=" $file" ;;
		*) die "cannot write in $PWD" ;;
		esac
		[ "$current" = /dev/null ] && old=/dev/null || old=a/$file
		diff -up --label "$old" --label "b/$file" "$current" result >>refreshed ||
			{ [ $? = 1 ] && install -D -m 644 result "$step/$file"; } || die "cannot write in $PWD"
	done
	[ ! -s refreshed ] || {
		patch_header "derived/$patch" |
			sed "/^---\$/a Refreshed: for Linux $version, from the series for $1${close:+; next to code that differs in$close}"
		cat refreshed
	} >"$step.patch" || die "cannot write in $PWD"
	[ -z "$close" ] || CLOSE[$step]=${close# }
}

# merge_patch BASE NAME: push a step for that base's patch, or set "conflict".
merge_patch() {
	local patch=${PATCH_OF[$1/$2]} step=$((++steps_made))/$2 inputs=$1/$2 file
	for file in ${FILES[$patch]}; do
		find_current "$file"
		inputs+=" ${current#"$OWN"}"
	done
	if [ -z "${MERGED[$inputs]:-}" ]; then
		if make_step "$1" "$patch" "$step"; then MERGED[$inputs]=$step; else MERGED[$inputs]="!$conflict"; fi
	fi
	step=${MERGED[$inputs]}
	[[ $step != !* ]] || { conflict=${step#!}; return 1; }
	[[ $close_will_do || -z ${CLOSE[$step]:-} ]] || { conflict="${patch#*/}, of the series for $1, conflicts in ${CLOSE[$step]}"; return 1; }
	STEPS+=("$step")
}

# take BASE NAME: that patch after all that it needs, from that base or else from the others in NEAREST.
# If every one conflicts, nothing is taken, and "conflict" tells of the first.
take() {
	local depth=${#STEPS[@]} name=$2 first='' base patch need
	[[ " ${STEPS[*]} " != *"/$name "* ]] || return 0
	[ -z "${CONFLICTS[$name]:-}" ] || { conflict=${CONFLICTS[$name]}; return 1; }
	for base in "$1" "${NEAREST[@]}"; do
		patch=${PATCH_OF[$base/$name]:-}
		[ -n "$patch" ] || continue
		if contains "$patch"; then STEPS+=("had/$name"); return; fi
		conflict=''
		for need in ${NEEDS[$patch]:-}; do
			[ -z "${PATCH_OF[$base/$need]:-}" ] || take "$base" "$need" || break
			conflict=''
		done
		if [ -z "$conflict" ] && merge_patch "$base" "$name"; then
			# If the merge changed nothing, its needs are not wanted either.
			[ -f "${STEPS[-1]}.patch" ] || STEPS=("${STEPS[@]:0:depth}" "had/$name")
			return 0
		fi
		first=${first:-$conflict}
		undo_to "$depth"
		if built_upon "$base" "$name"; then STEPS+=("had/$name"); return; fi
	done
	conflict=$first CONFLICTS[$name]=$first
	return 1
}

# take_all BASE PATCH...: all of those, or none.
take_all() {
	local depth=${#STEPS[@]} patch
	CONFLICTS=()
	for patch in "${@:2}"; do
		patch=${patch##*/}
		take "$1" "${patch%.patch}" || { undo_to "$depth"; return 1; }
	done
}
