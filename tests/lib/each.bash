# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# One "expect" for each sample. When scripts/sru compares two perfs, a name that both get wrong then hides no other.

# is_named SAMPLE NAME REGEX
is_named() { [[ $2 =~ ^($3)$ ]] || { echo "sample $1 is $2, and not $3"; false; }; }

# expect_each REGEX...: the names of the module's samples, in what was last shown.
expect_each() {
	local names i
	read -r -a names < <(module_names)
	expect same ${#names[@]} $#
	for ((i = 1; i <= $#; i++)); do expect is_named $i "${names[i - 1]:-missing}" "${!i}"; done
}
