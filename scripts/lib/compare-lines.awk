# SPDX-License-Identifier: GPL-2.0-only
# Judge "perf script -F ip,sym,srcline" by llvm-symbolizer's frames, whose file comes first. Neither has demangled.
# Prints "RIGHT WRONG MISSING", and each address that is not right on standard error.

BEGIN { RS = ""; FS = "\n" }

# The inlined functions, and the file and line of each frame. The outermost is named by a symbol, and not by DWARF.
function frames(    i, name, place, text) {
	for (i = 1; i < NF; i += 2) {
		name = $i
		place = $(i + 1)
		if (NR == FNR) {
			sub(/:[0-9]+$/, "", place)
		} else {
			sub(/^[ \t]*[0-9a-f]+ /, "", name)
			sub(/ \(inlined\)$/, "", place)
		}
		sub(/^.*\/|^ +/, "", place)
		text = text (i + 2 < NF ? name " " : "") place " "
	}
	return text
}

NR == FNR { truth[++addresses] = frames(); next }
{ answer[FNR] = frames() }

END {
	for (n = 1; n <= addresses; n++) {
		# Code of which DWARF says nothing has no right answer.
		if (truth[n] ~ /^[^ ]*:0 $/)
			continue
		verdict = answer[n] == truth[n] ? "right" : answer[n] ~ /:[1-9]/ ? "wrong" : "missing"
		count[verdict]++
		if (verdict != "right")
			printf "%s: address %d is %s; perf says %s\n", verdict, n, truth[n], answer[n] >"/dev/stderr"
	}
	print count["right"] + 0, count["wrong"] + 0, count["missing"] + 0
}
