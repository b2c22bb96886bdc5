# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# The work trees in $RESOLUTIONS, in which the user mends a patch that does not fit. Each is a git repository whose tag
# "before" is the source with the earlier patches. A tree that the user has edited is never overwritten or removed.

# in_tree FOLDER ARGUMENT...: git, without the user's settings.
in_tree() {
	env -u GIT_DIR -u GIT_WORK_TREE -u GIT_INDEX_FILE GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 \
		git -C "$1" -c user.name=perf-extents -c user.email= -c core.quotePath=false -c gc.auto=0 "${@:2}"
}

changed_files() { in_tree "$1" diff --no-renames --name-only before && in_tree "$1" ls-files -o --exclude-standard '*.[ch]'; }
tree_state() { { in_tree "$1" rev-parse HEAD && in_tree "$1" diff before && changed_files "$1"; } | sha1sum; }
is_edited() { [ -f "$1/.git/left" ] && [ "$(tree_state "$1")" != "$(<"$1/.git/left")" ]; }
has_markers() { [ -n "$(cd "$1" && changed_files . | xargs -r -d '\n' grep -lsE '^(<<<<<<<|\|{7}|>>>>>>>) ')" ]; }

# Give "weave port" each patch that the user has mended.
read_resolutions() {
	local tree to file
	for tree in "$RESOLUTIONS"/*; do
		if ! is_edited "$tree" || has_markers "$tree"; then continue; fi
		to=resolved/${tree##*/}
		install -D -m 644 "$tree/.git/base" "$to/base"
		changed_files "$tree" >"$to/files"
		while IFS= read -r file; do
			mkdir -p "$to"/{before,after}/"$(dirname "$file")"
			in_tree "$tree" show "before:$file" >"$to/before/$file" 2>/dev/null || :
			[ ! -f "$tree/$file" ] || cp "$tree/$file" "$to/after/$file"
		done <"$to/files"
	done
}

show_conflicts() {
	# shellcheck disable=SC2016 # for awk
	(cd "$1" && find . -type f -printf '%P\0' | sort -z | xargs -0 -r awk '
		/^<<<<<<< / { print FILENAME ":" FNR ":" } /^<<<<<<< /, /^>>>>>>> / { print "    " $0 }') >&2
}

make_work_tree() {
	local from=conflicts/$1 tree=$RESOLUTIONS/$1
	mkdir -p "$RESOLUTIONS" "$from"/{before,after} && cp -R "$OWN/source" "$tree" && cp -R "$from/before/." "$tree" &&
		in_tree "$tree" init -q && in_tree "$tree" add -A -f && in_tree "$tree" commit -q -m "Linux $version, before $1" &&
		in_tree "$tree" tag before && cp -R "$from/after/." "$tree" && in_tree "$tree" add -A -N -f &&
		cp "$from/base" "$tree/.git/base" && cp "$from/patch" "$tree/.git/patch" && tree_state "$tree" >"$tree/.git/left"
}

# leave_work_tree NAME WHY: for that patch in conflicts/.
leave_work_tree() {
	local tree=$RESOLUTIONS/$1 earlier
	if [ -f "conflicts/$1/left" ]; then
		:
	elif is_edited "$tree" && has_markers "$tree"; then
		note "$tree still has conflict markers."
	elif [[ $2 != 'from your resolution, does not compile'* ]]; then
		if is_edited "$tree" || [[ -e $tree && ! -f $tree/.git/left ]]; then
			{ mkdir -p "$RESOLUTIONS/earlier" && earlier=$(mktemp -d "$RESOLUTIONS/earlier/$1.XXXX") && mv -T "$tree" "$earlier"; } ||
				die "cannot write in $RESOLUTIONS"
			note "Your earlier work on $1.patch does not fit this source, and is now in $earlier."
		fi
		rm -rf "$tree"
		note "$1.patch, $2"
		make_work_tree "$1" || die "cannot write a work tree in $RESOLUTIONS"
		# A tree that starts from the user's work must be kept like that work.
		[[ $2 != 'from your resolution'* ]] || : >"$tree/.git/left"
		show_conflicts "conflicts/$1/after"
	fi
	: >"conflicts/$1/left"
}
