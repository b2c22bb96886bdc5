# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# Merging patches onto the source in $OWN/source, which is Linux $version. "weave port" does it, in the current
# folder; see weave/port.h. Patches are known by their names.

# For a patch: "absent" or "needed", if tests have shown that.
declare -A TESTED
# What the last merge did. TAKEN has the patches that it wrote, in order.
TAKEN=()
declare -A FROM CLOSE LEFT_OUT KEPT REFUSED

base_made_from() { awk -v base="$1" '/^[0-9]/ && $4 "" == base { print $1; exit }' "$PATCHES/bases"; }

# choose_bases [BASE]: set ORIGINS to that base, or else to the two that the source is most like.
choose_bases() {
	local BASE
	ORIGINS=("${1:-}")
	[ -n "${1:-}" ] || read -r -a ORIGINS < <(for BASE in $(bases); do weave misfits "$OWN/source" | sed "s/^/$BASE /"; done |
		awk -v version="$version" -f "$TOP/scripts/lib/likeness.awk")
}

# The bases that tell which patches the source needs. If it is of a base's version, the other one only lends its forms.
telling_bases() {
	if [ "${ORIGINS[0]}" = "${version%.*}" ]; then echo "${ORIGINS[0]}"; else echo "${ORIGINS[@]}"; fi
}

newer_origin() { telling_bases | tr ' ' '\n' | sort -V | tail -n 1; }

# The bases among the telling ones that have that fault.
bases_with() {
	local base
	for base in $(telling_bases); do ! fault_is_in "$1" "$base" || echo "$base"; done
}

# print_request GROUP...: each is "ID <tab> NAME...".
print_request() {
	local base name
	printf 'source\t%s\t%s\t%s\n' "$OWN/source" "$SYNTAX/src" "$TOP/scripts/syntax-check"
	for base in "${ORIGINS[@]}"; do
		plan_of "$base" >"$base.plan"
		printf 'base\t%s\t%s\t%s\n' "$base" "$(base_made_from "$base" | grep . || echo -)" "$TOP/scripts/base-source"
	done
	for name in $(grep -oP '^#?\K\S+\.patch' "$PATCHES/series" | names_of); do printf 'patch\t%s\t%s\n' "$name" "${TESTED[$name]:-}"; done
	printf 'group\t%s\n' "$@"
}

# merge_groups GROUP...
merge_groups() {
	local kind name first second
	TAKEN=() FROM=() CLOSE=() LEFT_OUT=() KEPT=() REFUSED=()
	rm -rf ported conflicts
	prepare_syntax
	print_request "$@" >request
	note "Merging onto your Linux $version, from the series for $(xargs <<<"${ORIGINS[*]}" | sed 's/ / and /')"
	OWN_SOURCE=$OWN/source "$WEAVER" "$PATCHES" port request >answer 7>&- || die "the patches cannot be merged"
	while IFS=$'\t' read -r kind name first second; do
		case $kind in
		taken) TAKEN+=("$name") FROM[$name]=$first CLOSE[$name]=${second# } ;;
		had) LEFT_OUT[$name]="your Linux $version has it already" ;;
		lacked) LEFT_OUT[$name]=$first ;;
		kept) KEPT[$name]="$first " ;;
		refused)
			leave_work_tree "$first" "$second"
			REFUSED[$name]="$first.patch, $second. Mend it in $RESOLUTIONS/$first, and run this command again"
			;;
		esac
	done <answer
}

# The files of the patches that were taken, in order.
merged_patches() { [ ${#TAKEN[@]} = 0 ] || printf 'ported/%s.patch\n' "${TAKEN[@]}"; }

# lacked_by ID: the patches of that group that were left out, as the source seems to lack what they mend.
lacked_by() { awk -F '\t' -v kept="${KEPT[$1]}" '$1 == "lacked" && index(kept, " " $2 " ") { print $2 }' answer; }
