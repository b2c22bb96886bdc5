# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# The proof of merged patches: the fault is present before them, they build, and it is gone. It comes after merge.sh.

# A fault's verdict before and after, and why it is "not testable".
declare -A BEFORE_IS AFTER_IS UNTESTED

# series_to_test ID: the newer of the bases that the source is like. If neither has a patch for that fault, its test
# would be skipped, so it is the newest.
series_to_test() {
	if [ -n "$(bases_with "$1")" ]; then newer_origin; else newest_base; fi
}

# judge BEFORE_IS|AFTER_IS ID...: fill that in, for the perf in $built.
judge() {
	local -n verdicts=$1
	local -A ids
	local id series verdict why
	for id in "${@:2}"; do ids[$(series_to_test "$id")]+=" $id"; done
	for series in "${!ids[@]}"; do
		"$TOP/scripts/validate" --format tsv --first --series "$series" --faults "${ids[$series]# }" "$built/perf" \
			>verdicts.tsv 2>verdicts.log 7>&- || :
		[ -s verdicts.tsv ] || return
		while IFS=$'\t' read -r id verdict why; do
			verdicts["$id"]=$verdict UNTESTED[$1/$id]=$why
		done < <(sed 1d verdicts.tsv | cut -f 1,2,4)
	done
}

# Where the verdict on the source as it is stays, for as long as that fault's test is the same.
kept_verdict() { echo "$unpatched/$1.$(series_to_test "$1").$(cat "$FAULT_FILES/$1.bats" "$TOP"/tests/lib/* 2>/dev/null | sha1sum | cut -c-16)"; }

judge_before() {
	local id untested=()
	build_as_it_is
	unpatched=$built
	for id; do
		if [ -s "$(kept_verdict "$id")" ]; then BEFORE_IS[$id]=$(<"$(kept_verdict "$id")"); else untested+=("$id"); fi
	done
	[ ${#untested[@]} != 0 ] || return 0
	note "Testing it for ${untested[*]}"
	judge BEFORE_IS "${untested[@]}" || die "the perf of $LINUX cannot be tested: $(sed -n 's/^error: //p' verdicts.log)"
	for id in "${untested[@]}"; do [ "${BEFORE_IS[$id]}" = 'not testable' ] || echo "${BEFORE_IS[$id]}" >"$(kept_verdict "$id")"; done
}

# blame MESSAGE PATCH...: set "culprit" to the patch that brought what a compiler's "FILE: TEXT" quotes, and "trouble" to say so.
blame() {
	local file=${1%%: *} word patch path
	word=$(sed -nE "s/^[^'\`]*['\`]([A-Za-z_0-9 ]+)'.*/\\1/p" <<<"$1")
	patch=$(grep -lE "^\\+\\+\\+ b/(.*/)?$file\$" "${@:2}") || patch=$(printf '%s\n' "${@:2}")
	patch=$({ xargs grep -l "^[-+].*${word##* }" <<<"$patch" || echo "$patch"; } | tail -n 1)
	path=$(sed -nE "s,^\\+\\+\\+ b/((.*/)?$file)\$,\\1,p" "$patch" | head -n 1)
	culprit=$(names_of <<<"$patch")
	trouble="${patch##*/} does not build cleanly, in ${path:-$file}: ${1#*: }"
}

# The first error of the build that failed, as "FILE: TEXT".
build_error() {
	sed -nE 's/^([^ :]*\/)?([^ :\/]+\.[ch]):[0-9:]+ (fatal )?error: /\2: /p
		s/^(.*[ \/])?([^ :\/]+\.c):[^ ]* (undefined reference|multiple definition)/\2: \3/p' "$OWN/objects/log" | grep -m 1 . ||
		echo "Build: $(grep -m 1 -F '***' "$OWN/objects/log")"
}

# not_cured ID: say so.
not_cured() {
	local fixes
	mapfile -t fixes < <(merged_patches | grep -Ff <(fault_header "$1" Patch | sed 's|.*|/&.patch|'))
	[ ${#fixes[@]} != 0 ] || { echo "$1 is present although this source has its patches"; return; }
	echo "$1 is still present after $(basename -a "${fixes[@]}" | xargs), in $(sed -n 's|^+++ b/||p' "${fixes[@]}" | sort -u | xargs)"
}

# everyday FOLDER: the outcome of each test of the everyday commands, for the perf in there.
everyday() {
	local kept
	kept=$(mktemp -d everyday.XXXXXX)
	BASE=$(newer_origin) outcomes "$1/perf" "$PWD/$kept/files" '!slow' "$TOP/tests/everyday.bats" 7>&- | cut -f 1
}

# build_and_judge ID...: the merged patches build with no new warning, and their perf works.
# Else it sets "trouble", and "culprit" if one patch is to blame.
build_and_judge() {
	local patches warning
	culprit='' trouble=''
	mapfile -t patches < <(merged_patches)
	if ! build_tree "it with the patches for $*" "${patches[@]}"; then
		! grep -m 1 'No space left on device' "$OWN/objects/log" >&2 || die "cannot write in $OWN"
		blame "$(build_error)" "${patches[@]}"
	elif warning=$(grep -m 1 -vxFf "$unpatched/warnings" "$built/warnings"); then
		blame "$warning" "${patches[@]}"
	elif note "Testing that" && ! judge AFTER_IS "$@"; then
		trouble="after ${TAKEN[*]}, $(sed -n "s|^error: $built/||p" verdicts.log)"
	elif paste <(everyday "$unpatched") <(everyday "$built") | grep -qx $'absent\tpresent'; then
		trouble="after ${TAKEN[*]}, perf crashes in a command of tests/everyday.bats. Export fewer faults to find the cause"
	fi
	[ -z "$trouble" ]
}

# is_missed NAME: that patch's own test finds its fault in the perf that was built without it.
is_missed() {
	local files
	mapfile -t files < <(files_proving "$1")
	[ ${#files[@]} != 0 ] || return
	rm -rf missed*
	[[ $(BASE=$(newer_origin) STOCK=$unpatched/perf \
		outcomes "$built/perf" "$PWD/missed" "proves:$1,!ours" "${files[@]}" 7>&- | verdict) == present* ]]
}
