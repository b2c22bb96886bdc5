# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Finding an allocation of $PERF by the functions that make it.

# sites_in PATTERN: those in the file "sites" whose functions, innermost first, match that regular expression.
sites_in() {
	grep -oE '[^ ]+' sites | grep -v + | sort -u | addr2line -afie "$PERF" | awk -v pattern="$1" '
		NR == FNR && sub(/^0x0*/, "") { frame = $0; line = 0; next }
		NR == FNR { if (line++ % 2 == 0) names[frame] = names[frame] " " $0; next }
		{ all = ""; for (i = 1; i <= NF; i++) all = all names[$i] }
		all " " ~ pattern { print }' - sites
}

# site PATTERN COMMAND...: the first such site, after COMMAND has added its own.
site() {
	LD_PRELOAD=$INJECTOR FAIL_ALLOC_LOG=sites "${@:2}" >/dev/null 2>&1
	sites_in "$1" | sed -n 1p | grep .
}
