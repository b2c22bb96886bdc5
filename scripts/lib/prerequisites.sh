# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Which earlier patches do some patches need? It reads $SOURCE and $PATCHES, and works in $WORK.

NAME='[a-z-]+\.h|[A-Za-z_][A-Za-z0-9_]*_[A-Za-z0-9_]+'

# words PATCH [PATTERN]: the identifiers and included files in the code that it adds.
words() {
	sed -nE '/^--- /,${/^\+(\+\+|\s*(\/\*|\* |\*\/))/d; /#include/!s/"[^"]*"//g; /^\+/p}' "$PATCHES/$1" |
		{ grep -oE -- "${2:-$NAME}" || :; } | sort -u
}

# applies PATCH...: in that order and without fuzz.
applies() {
	local patch
	rm -rf "$WORK/try"
	cp -al "$WORK/files" "$WORK/try"
	for patch; do patch -d "$WORK/try" -p1 -F0 -f -s <"$PATCHES/$patch" >/dev/null 2>&1 || return 1; done
}

# The headers' lines that a patch changes: "name" for each function whose declaration is among them.
redeclared() {
	awk '/^--- / { header = $2 ~ /\.h$/ } header && /^-[a-z]/ && match($0, /[a-z0-9_]+\(/) { print substr($0, RSTART, RLENGTH - 1) }' \
		"$PATCHES/$1"
}

# members PATCH: "->name" for each member with a plain name that it adds to a struct in an existing header.
members() {
	awk '/^--- / { header = $2 ~ /\.h$/ } header' "$PATCHES/$1" | sed -nE 's/^\+\t[a-z][^(=]*[[:space:]*]([a-z]+)(\[.*\])?;.*/->\1/p'
}

# with_prerequisites PATCH...: those and what they need, in the series' order.
# A patch needs an earlier one that brings a name that it uses, or without which it does not apply.
with_prerequisites() {
	local all kept=() i patch
	mapfile -t all < <(series_of "$BASE")
	mkdir -p "$WORK/files"
	(cd "$PATCHES" && sed -n 's|^--- a/||p' "${all[@]}") | sort -u >"$WORK/touched"
	rsync -a --ignore-missing-args --files-from="$WORK/touched" "$SOURCE/" "$WORK/files/"

	# What each patch brings: names that neither the source nor an earlier patch has.
	for patch in "${all[@]}"; do words "$patch"; done | sort -u >"$WORK/all-words"
	grep -rhoE "$NAME" --include='*.[ch]' "$SOURCE"/tools/{perf,lib,include} |
		awk 'NR == FNR { wanted[$0]; next } $0 in wanted && !seen[$0]++' "$WORK/all-words" - >"$WORK/known"
	for i in "${!all[@]}"; do
		{ words "${all[i]}" | grep -vxFf "$WORK/known" || :; } >"$WORK/brings-$i"
		cat "$WORK/brings-$i" >>"$WORK/known"
		{ redeclared "${all[i]}"; members "${all[i]}"; } >>"$WORK/brings-$i"
	done

	: >"$WORK/used"
	for ((i = ${#all[@]} - 1; i >= 0; i--)); do
		patch=${all[i]}
		if [[ " $* " == *" $patch "* ]] || grep -qxFf "$WORK/brings-$i" "$WORK/used" ||
			{ [ ${#kept[@]} -gt 0 ] && shares_a_file "$patch" "${kept[@]}" && ! applies "${all[@]:0:i}" "${kept[@]}"; }; then
			kept=("$patch" "${kept[@]}")
			{ words "$patch"; words "$patch" '->[a-z0-9_]+'; } >>"$WORK/used"
		fi
	done
	printf '%s\n' "${kept[@]}"
}

shares_a_file() { (cd "$PATCHES" && grep -qxFf <(grep '^+++ b/' "$1") "${@:2}"); }
