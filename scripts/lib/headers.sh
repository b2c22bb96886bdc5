# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The headers of exported patches. FILE is the path of a patch in the series' form.

# patch_header FILE: all that comes before its diff.
patch_header() { sed '/^--- \(a\/\|\/dev\/null\)/,$d' "$1"; }

mail_separator() { echo 'From 0000000000000000000000000000000000000000 Mon Sep 17 00:00:00 2001'; }

# mail_header FILE NUMBER TOTAL
mail_header() {
	mail_separator
	patch_header "$1" | sed "0,/^Subject: \\[PATCH\\]/s||Subject: [PATCH $2/$3]|"
}

# dep3_header FILE. An export knows the files that an earlier one wrote by this Origin line.
dep3_header() {
	patch_header "$1" | sed '0,/^Subject: \[PATCH\] \(.*\)/s//Subject: \1\nOrigin: other, perf-extents\nForwarded: no/'
}
