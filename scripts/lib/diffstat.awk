# SPDX-License-Identifier: GPL-2.0-only
# One diffstat of the patches that it is given, with each file's whole path. A hunk is read by its counts.

function count(range,    part) { return split(range, part, ",") > 1 ? part[2] : 1 }
function plural(n, word) { return n " " word (n == 1 ? "" : "s") }

old > 0 || new > 0 {
	sign = substr($0, 1, 1)
	if (sign == "\\") next
	if (sign != "+") old--
	if (sign != "-") new--
	if (sign == "+") { added[file]++; insertions++ }
	if (sign == "-") { removed[file]++; deletions++ }
	next
}
/^--- a\// || /^\+\+\+ b\// { file = substr($2, 3) }
/^@@ -[0-9,]+ \+[0-9,]+ @@/ {
	old = count($2); new = count($3)
	if (!(file in seen)) files++
	seen[file]
	if (length(file) > width) width = length(file)
}

END {
	for (file in seen)
		printf " %-" width "s | %4d  +%d -%d\n", file, added[file] + removed[file], added[file], removed[file] | "sort"
	close("sort")
	printf " %s changed, %s(+), %s(-)\n", plural(files + 0, "file"), plural(insertions + 0, "insertion"), plural(deletions + 0, "deletion")
}
