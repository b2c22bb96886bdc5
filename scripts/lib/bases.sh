# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The bases in $PATCHES/bases, and guards, which say for which of them something holds.

# All bases, from the newest.
bases() { awk '/^[0-9]/ { print $1 }' "$PATCHES/bases" | xargs; }

newest_base() { awk '/^[0-9]/ { print $1; exit }' "$PATCHES/bases"; }

# base_field N [BASE]: column N of that base's row.
base_field() { awk -v base="${2-$BASE}" -v n="$1" '$1 "" == base { print $n }' "$PATCHES/bases"; }

# A guard is "all", or terms such as 6.1, >6.1, >=6.1, <6.1 and <=6.1. Commas join terms that must all hold, and
# blanks part the alternatives.
# shellcheck disable=SC2016 # for awk
AWK_GUARD='
function rank(version,    part) { split(version, part, "."); return part[1] * 1000 + part[2] }
function holds(guard, base,    choices, terms, i, j, term, order, all) {
	for (i = split(guard, choices, " "); i > 0; i--) {
		all = 1
		for (j = split(choices[i], terms, ","); j > 0; j--) {
			if ((term = terms[j]) == "all")
				continue
			if (term !~ /^([<>]=?)?[0-9]+\.[0-9]+$/) {
				print "error: \"" guard "\" is no guard" >"/dev/stderr"
				exit 2
			}
			order = rank(base) - rank(substr(term, match(term, /[0-9]/)))
			all = all && term ~ (order < 0 ? "<" : order > 0 ? ">" : "^[0-9]|=")
		}
		if (all)
			return 1
	}
	return 0
}'

# in_bases GUARD [BASE]
in_bases() { awk -v guard="$1" -v base="${2-$BASE}" "$AWK_GUARD"' BEGIN { exit !holds(guard, base) }'; }

# bases_of GUARD: those for which it holds.
bases_of() { awk -v guard="$1" "$AWK_GUARD"' /^[0-9]/ && holds(guard, $1) { print $1 }' "$PATCHES/bases" | xargs; }
