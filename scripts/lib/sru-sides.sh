# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# The two perfs of an update. A SIDE is "before" or "after", and has its folder in $work.

# shellcheck source=scripts/lib/target.sh
. "$SCRIPTS/lib/target.sh"

# What runs, under which emulator, its path where it is installed, and what the texts call it.
declare -A perfs emulators binaries versions build_ids packages sources names

give_up() { die "$1"; }

# open_side SIDE TARGET
open_side() {
	local work=$work/$1 target=$2 perf='' tested='' version='' build_id='' package='' deb='' name number
	find_target
	check_target
	perfs[$1]=$perf emulators[$1]=${EXTENTS_EMULATOR:-} binaries[$1]=$tested versions[$1]=$version build_ids[$1]=$build_id
	unset EXTENTS_EMULATOR EXTENTS_MISNAMES
	read -r name number _ <<<"$package"
	packages[$1]=$name names[$1]=${package:+$name $number} sources[$1]=''
	[ -n "$package" ] || { names[$1]="$version (build-id ${build_id:0:12})"; return; }
	# shellcheck disable=SC2016 # dpkg expands these
	local format='${source:Package} ${source:Version}'
	sources[$1]=$(if [ -n "$deb" ]; then dpkg-deb -W --showformat="$format" "$deb"; else dpkg-query -W -f "$format" "$name"; fi)
}

# on_side SIDE COMMAND...: with what the tests must know of that perf.
on_side() { EXTENTS_EMULATOR=${emulators[$1]} "${@:2}"; }

# validate_side SIDE TARGET FAULTS: the verdicts, and the tests' steps in its folder "faults".
validate_side() {
	echo "Validating $2" >&2
	KEEP_STEPS=1 BATS=$BATS "$SCRIPTS/validate" --format tsv --faults "$3" --keep "$work/$1/faults" -- "$2" >"$work/$1/verdicts"
	# Where no fault can be tested, there are verdicts all the same, and the claims fail.
	[[ $? -le 1 || -s $work/$1/faults/tested ]] || exit 2
}

# verdict_of SIDE ID: with its reason, if it has one.
verdict_of() { awk -F '\t' -v id="$2" '$1 == id { print $2 ($4 ? " (" $4 ")" : "") }' "$work/$1/verdicts"; }

# faults_with BEFORE AFTER: the faults whose verdicts match these two patterns.
faults_with() {
	paste <(cut -f1,2 "$work/before/verdicts") <(cut -f2 "$work/after/verdicts") |
		awk -F '\t' -v before="^($1)\$" -v after="^($2)\$" 'NR > 1 && $2 ~ before && $3 ~ after { print $1 }' | xargs
}
