# SPDX-License-Identifier: GPL-2.0-only
# Usage: awk -v file=NAME -v path=FILE -f place.awk PATCH
# Print FILE with the hunks that PATCH has for NAME, if each has just one place, in the function that it names.
# The series has hunks with one line of context, which patch(1) would put at the nearest lookalike.
# Exit status: 0 they were placed, 3 FILE has them already, 1 it takes a merge to tell.

# What a line that opens a definition defines.
function defined(text) {
	sub(/[ \t]*[[({=;:].*/, "", text)
	sub(/.*[ \t*]/, "", text)
	return text
}

# A heading may be cut short, even within the name.
function under(heading, opening) {
	return substr(opening, 1, length(heading)) == heading || (heading ~ /\(/ && defined(heading) == defined(opening))
}

function matches(side, h, start,    i) {
	for (i = 1; i <= size[side, h]; i++)
		if (start + i - 1 > lines || line[start + i - 1] != text[side, h, i])
			return 0
	return 1
}

# Sets at[side, h] for each hunk, and is true if all have their place.
function find(side,    h, i, from, found, opening) {
	from = 1
	for (h = 1; h <= hunks; h++) {
		found = 0
		for (i = from; i <= lines + 1 - size[side, h]; i++) {
			if (size[side, h] ? line[i] != text[side, h, 1] || !matches(side, h, i) : lines)
				continue
			# Outside a function, the heading is only the last declaration, whichever that is.
			if (text[side, h, 1] ~ /^\t/ && !under(heading[h], opened[i - 1]))
				continue
			at[side, h] = i
			found++
		}
		if (found != 1)
			return 0
		from = at[side, h] + size[side, h]
	}
	return 1
}

function add(side) { text[side, hunks, ++size[side, hunks]] = substr($0, 2) }

/^--- (a\/|\/dev\/null)/ { ours = 0 }
ours && /^@@ / { heading[++hunks] = $0; sub(/^@@[^@]*@@ ?/, "", heading[hunks]); next }
ours && /^([- ]|$)/ { add("old") }
ours && /^([+ ]|$)/ { add("new") }
$1 == "+++" && $2 == "b/" file { ours = 1 }

END {
	while ((getline row <path) > 0) {
		line[++lines] = row ""
		opened[lines] = row ~ /^[A-Za-z_$]/ ? row : opened[lines - 1]
	}
	applies = find("old")
	contained = find("new")
	if (applies == contained)
		exit 1
	if (contained)
		exit 3
	for (i = h = 1; h <= hunks; h++) {
		while (i < at["old", h])
			print line[i++]
		for (n = 1; n <= size["new", h]; n++)
			print text["new", h, n]
		i += size["old", h]
	}
	while (i <= lines)
		print line[i++]
}
