# SPDX-License-Identifier: GPL-2.0-only
# Settle, in the output of "git merge-file --diff3", each conflict in which the patch only adds to a list: #include
# lines, or a Build file's objects. git takes any change next to those for a conflict. It fails if another is left.

function listed(text) { return text ~ /^#include [<"]|^[a-z-]+-(y|\$\(CONFIG_[A-Z0-9_]+\)) *\+= *[^ ]+\.o$/ }

# The additions go after the tree's own lines, unless that could put them under a condition or into code.
function settle(    i, kept, has) {
	for (i = 1; i <= count["tree"]; i++) {
		if (!listed(part["tree", i]) && part["tree", i] != "")
			exit 1
		has[part["tree", i]]
		print part["tree", i]
	}
	for (i = 1; i <= count["patched"]; i++) {
		if (kept < count["base"] && part["patched", i] == part["base", kept + 1])
			kept++
		else if (!listed(part["patched", i]))
			exit 1
		else if (!(part["patched", i] in has))
			print part["patched", i]
	}
	if (kept < count["base"])
		exit 1
}

/^<<<<<<< / { side = "tree"; split("", count); next }
side && /^\|\|\|\|\|\|\| / { side = "base"; next }
side && /^=======$/ { side = "patched"; next }
side && /^>>>>>>> / { side = ""; settle(); next }
side { part[side, ++count[side]] = $0; next }
{ print }
