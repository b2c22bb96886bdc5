# SPDX-License-Identifier: GPL-2.0-only
# git takes changes to neighbouring lines for a conflict. Settle those in the output of "git merge-file --diff3".
# Exit status: 0 only lists met, if anything did, 4 code met, 1 changes overlap.

function listed(text) { return text ~ /^#include [<"]|^[a-z-]+-(y|\$\(CONFIG_[A-Z0-9_]+\)) *\+= *[^ ]+\.o$/ }

# A Build file's variable. perf-util-y is no list in a source that has only perf-y.
function list_of(text) {
	sub(/-(y|\$\().*| .*/, "", text)
	return text
}

function put(side, from, to) { while (from <= to) print part[side, from++] }

# The patch only adds #include lines or a Build file's objects, where the tree has nothing else.
function settle_list(    i, kept, has, added) {
	for (i = 1; i <= count["tree"]; i++) {
		if (!listed(part["tree", i]) && part["tree", i] != "")
			return 0
		has[part["tree", i]]
		lists[list_of(part["tree", i])]
	}
	for (i = 1; i <= count["patched"]; i++) {
		if (kept < count["base"] && part["patched", i] == part["base", kept + 1])
			kept++
		else if (!listed(part["patched", i]) || !(list_of(part["patched", i]) in lists))
			return 0
		else if (!(part["patched", i] in has))
			added = added part["patched", i] "\n"
	}
	if (kept < count["base"])
		return 0
	put("tree", 1, count["tree"])
	printf "%s", added
	return 1
}

# Where the tree has the base's lines from "first" on, if it has them just once.
function only_place(first, size,    at, i, found, place) {
	for (at = 1; at + size - 1 <= count["tree"]; at++) {
		for (i = 0; i < size && part["tree", at + i] == part["base", first + i]; i++)
			;
		if (i == size) {
			place = at
			found++
		}
	}
	return found == 1 ? place : 0
}

# The tree still has the lines that the patch replaces, or has only reworded those beside which it adds some.
function settle_code(    old, new, head, tail, size, at) {
	old = count["base"] + 0; new = count["patched"] + 0
	for (head = 0; head < old && head < new && part["base", head + 1] == part["patched", head + 1]; head++)
		;
	for (tail = 0; head + tail < old && head + tail < new && part["base", old - tail] == part["patched", new - tail]; tail++)
		;
	size = old - head - tail
	at = size ? only_place(head + 1, size) : old && count["tree"] == old && !(head && tail) ? head + 1 : 0
	if (!at)
		return 0
	put("tree", 1, at - 1)
	put("patched", head + 1, new - tail)
	put("tree", at + size, count["tree"])
	return status = 4
}

/^<<<<<<< / { side = "tree"; split("", count); next }
side && /^\|\|\|\|\|\|\| / { side = "base"; next }
side && /^=======$/ { side = "patched"; next }
side && /^>>>>>>> / {
	side = ""
	if (settle_list() || settle_code())
		next
	status = 1
	exit
}
side { part[side, ++count[side]] = $0 ""; next }
listed($0) { lists[list_of($0)] }
{ print }
END { exit status }
