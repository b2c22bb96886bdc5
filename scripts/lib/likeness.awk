# SPDX-License-Identifier: GPL-2.0-only
# Print the base that a source is most like, and the one beside it that it is more like than the other.
# The input is "BASE PATCH MISFITS EDITS", from the newest base. The source's version only settles a tie.

$1 "" != base[bases] { base[++bases] = $1 "" }
{ misfits[bases, $2] = $3; fits[bases, $2] = $4 - $3; patches[$2] }

# How many patches fit better in a's form than in b's.
function wins(a, b,    patch, count) {
	for (patch in patches)
		count += (a, patch) in fits && (b, patch) in fits && misfits[a, patch] < misfits[b, patch] && fits[a, patch] > fits[b, patch]
	return count
}

# A major version has twenty releases.
function distance(a,    own, other) {
	split(version, own, ".")
	split(base[a], other, ".")
	return ((own[1] - other[1]) * 20 + own[2] - other[2]) ^ 2
}

function is_better(a, a_wins, b, b_wins) {
	return a_wins > b_wins || (a_wins == b_wins && distance(a) < distance(b))
}

END {
	best = bases
	for (i = bases - 1; i > 0; i--) {
		if (is_better(i, wins(i, best), best, wins(best, i)))
			best = i
	}
	second = best == bases || (best > 1 && is_better(best - 1, wins(best - 1, best), best + 1, wins(best + 1, best))) ? best - 1 : best + 1
	print base[best], base[second]
}
