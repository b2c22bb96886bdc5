# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# One "expect" for each sample. When scripts/sru compares two perfs, a name that both get wrong then hides no other.
# It comes after module.bash.

# is_named SAMPLE NAME REGEX
is_named() { [[ $2 =~ ^($3)$ ]] || { echo "sample $1 is $2, and not $3"; false; }; }

# expect_each REGEX...: the names of the module's samples, in what was last shown.
expect_each() {
	local names i
	read -r -a names < <(module_names)
	expect same ${#names[@]} $#
	for ((i = 1; i <= $#; i++)); do expect is_named $i "${names[i - 1]:-missing}" "${!i}"; done
}

# expect_samples ARCH ROUTE...: expect_case, which judges all samples at once, and for a comparison each of them too.
expect_samples() {
	local lines route CORE_FIRST
	lines=$(cat)
	expect_case "$@" <<<"$lines"
	[ -n "${EXTENTS_CASES:-}" ] || return 0
	for CORE_FIRST in yes ''; do
		for route in "${@:2}"; do
			[[ $CORE_FIRST && $route == ko-alone ]] && continue
			{ core "$1"; echo "$lines"; } >"$PRIVATE/layout"
			stage --route "$route" "$PRIVATE/layout"
			show "perf script -F ip,sym $OPTIONS 2>/dev/null"
			expect_wanted "$PRIVATE/layout"
		done
	done
}

# expect_wanted LAYOUT: its answers, for the lines that were last shown.
expect_wanted() {
	local address wanted name
	while read -r address wanted _ name; do
		expect is_named "$address" "${name:-missing}" "${wanted//[][]/.}"
	done < <(paste <(awk '$1 == "want" { print $2, $3 }' "$1") - <<<"$output")
}
