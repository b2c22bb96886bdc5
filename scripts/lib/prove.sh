# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# The proof of merged patches: the fault is present before them, they build, and it is gone. It comes after merge.sh.

# A fault's verdict before and after, and why it is "not testable".
declare -A BEFORE_IS AFTER_IS UNTESTED REFUTED

# judge BEFORE_IS|AFTER_IS ID...: fill that in, for the perf in $built.
judge() {
	local -n verdicts=$1
	local id verdict why
	"$TOP/scripts/validate" --format tsv --faults "${*:2}" "$built/perf" >verdicts.tsv 2>verdicts.log 7>&- || :
	[ -s verdicts.tsv ] || return
	while IFS=$'\t' read -r id verdict why; do
		verdicts["$id"]=$verdict UNTESTED[$1/$id]=$why
	done < <(sed 1d verdicts.tsv | cut -f 1,2,4)
}

judge_before() {
	build_as_it_is
	unpatched=$built
	note "Testing it for $*"
	judge BEFORE_IS "$@" || die "the perf of $LINUX cannot be tested: $(sed -n 's/^error: //p' verdicts.log)"
}

# blame MESSAGE PATCH...: set "trouble" to a compiler's "FILE: TEXT", with the patch that brought what it quotes.
blame() {
	local file=${1%%: *} word patch path
	word=$(sed -nE "s/^[^'\`]*['\`]([A-Za-z_0-9 ]+)'.*/\\1/p" <<<"$1")
	patch=$(grep -lE "^\\+\\+\\+ b/(.*/)?$file\$" "${@:2}") || patch=$(printf '%s\n' "${@:2}")
	patch=$({ xargs grep -l "^[-+].*${word##* }" <<<"$patch" || echo "$patch"; } | tail -n 1)
	path=$(sed -nE "s,^\\+\\+\\+ b/((.*/)?$file)\$,\\1,p" "$patch" | head -n 1)
	trouble="${patch##*/} does not build cleanly, in ${path:-$file}: ${1#*: }"
}

# The first error of the build that failed, as "FILE: TEXT".
build_error() {
	sed -nE 's/^([^ :]*\/)?([^ :\/]+\.[ch]):[0-9:]+ (fatal )?error: /\2: /p
		s/^(.*[ \/])?([^ :\/]+\.c):[^ ]* (undefined reference|multiple definition)/\2: \3/p' "$OWN/objects/log" | grep -m 1 . ||
		echo "Build: $(grep -m 1 -F '***' "$OWN/objects/log")"
}

# not_cured ID PATCH...: set "trouble" to say so.
not_cured() {
	local fixes
	mapfile -t fixes < <(printf '%s\n' "${@:2}" | grep -Ff <(fault_header "$1" Patch | sed 's|.*|/&.patch|'))
	trouble="$1 is present although this source has its patches"
	[ ${#fixes[@]} = 0 ] ||
		trouble="$1 is still present after $(basename -a "${fixes[@]}" | xargs), in $(sed -n 's|^+++ b/||p' "${fixes[@]}" | sort -u | xargs)"
}

# prove ID...: the merged patches build with no new warning, and leave none of those faults. Else it sets "trouble".
prove() {
	local patches key warning id
	mapfile -t patches < <(merged_patches)
	key=$(tree_key "${patches[@]}")
	trouble=${REFUTED[$key]:-}
	[ -z "$trouble" ] || return
	if ! build_tree "it with the patches for $*" "${patches[@]}"; then
		! grep -m 1 'No space left on device' "$OWN/objects/log" >&2 || die "cannot write in $OWN"
		blame "$(build_error)" "${patches[@]}"
	elif warning=$(grep -m 1 -vxFf "$unpatched/warnings" "$built/warnings"); then
		blame "$warning" "${patches[@]}"
	elif ! judge AFTER_IS "$@"; then
		trouble="after $(basename -a "${patches[@]}" | xargs), $(sed -n "s|^error: $built/||p" verdicts.log)"
	else
		for id; do [ "${AFTER_IS[$id]}" != present ] || { not_cured "$id" "${patches[@]}"; return 1; }; done
		return 0
	fi
	REFUTED[$key]=$trouble
	return 1
}
