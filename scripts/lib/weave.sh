# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Plain patches for $BASE, from what $PATCHES stores. It comes after catalogue.sh.

[ -x "$WEAVER" ] || die "$WEAVER is not built; run 'make build/weave'"

# weave COMMAND...: see weave/main.c.
weave() { plan_of "$BASE" | "$WEAVER" "$PATCHES" "$@"; }

# without_places FILE: that patch without what tells only where its hunks are.
without_places() { sed 's/^@@ -[0-9,]* +[0-9,]* @@/@@/' "$1"; }

# stale_patches FOLDER: the newest base's patches that are not stored as they were laid in that folder.
stale_patches() {
	local patch
	for patch in $(series_of "$BASE"); do
		[ ! -f "$1/$patch" ] || cmp -s "$1/$patch" "$PATCHES/$patch" ||
			[ "$(without_places "$1/$patch")" = "$(without_places "$PATCHES/$patch")" ] || echo "$patch"
	done
}
