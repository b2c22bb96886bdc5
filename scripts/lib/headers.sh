# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The headers of exported patches. FILE is the path of a patch in the series' form. It comes after catalogue.sh.

# shellcheck source=scripts/lib/filing.sh
. "${BASH_SOURCE[0]%/*}/filing.sh"

case ${FORMAT:-} in
debian) read_filing "${BUG:-}" "${RELEASE:-}" debian ;;
ubuntu)
	read_filing "${BUG:-}" "${RELEASE:-}" ubuntu
	[ -z "$DEBIAN_SUITE" ] || die "RELEASE=$DEBIAN_SUITE is Debian's, but FORMAT is ubuntu"
	;;
esac

# patch_header FILE: all that comes before its diff.
patch_header() { sed '/^--- \(a\/\|\/dev\/null\)/,$d' "$1"; }

mail_separator() { echo 'From 0000000000000000000000000000000000000000 Mon Sep 17 00:00:00 2001'; }

# mail_header FILE NUMBER TOTAL. Ubuntu calls a patch that is not in mainline SAUCE.
mail_header() {
	local prefix="[PATCH $2/$3]" link='' sign_off=''
	if [ "${FORMAT:-}" = ubuntu ]; then
		prefix="$(ubuntu_prefix "$2" "$3") UBUNTU: SAUCE:" link=$(bug_link) sign_off=$(blank 'your Signed-off-by line')
	fi
	mail_separator
	patch_header "$1" | awk -v prefix="$prefix" -v link="$link" -v sign_off="$sign_off" '
		!named && sub(/^Subject: \[PATCH\]/, "Subject: " prefix) { named = 1 }
		sign_off && /^---$/ { print sign_off; sign_off = "" }
		{ print }
		link && /^$/ { print link "\n"; link = "" }'
}

# dep3_header FILE. An export knows the files that an earlier one wrote by this Origin line.
dep3_header() {
	local fields='Origin: other, perf-extents\n'
	fields+=${DEBIAN_BUG:+"Bug-Debian: https://bugs.debian.org/$DEBIAN_BUG\n"}
	fields+=${UBUNTU_BUG:+"Bug-Ubuntu: https://bugs.launchpad.net/bugs/$UBUNTU_BUG\n"}
	fields+="Forwarded: no\nLast-Update: $(date -u -d "@${SOURCE_DATE_EPOCH:-$EPOCHSECONDS}" +%F)"
	patch_header "$1" | sed "0,/^Subject: \\[PATCH\\] \\(.*\\)/s||Subject: \\1\\n$fields|"
}

# finish_export OUT ID...: what goes with the patches of OUT/perf-extents.list, which fix those faults.
finish_export() {
	case ${FORMAT:-} in
	debian)
		changelog_items "$1/perf-extents.list" "${@:2}" >"$1/changelog-entry.txt"
		note "Wrote the lines for debian/changelog to $1/changelog-entry.txt"
		;;
	ubuntu) note "Fill in each place that is marked '<<FILL IN'. 'make sru' writes the cover letter, which holds the test plan." ;;
	esac
}
