# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034
# A copy of the user's source, of any version, and the builds of perf from it.

# shellcheck source=scripts/lib/scratch.sh
. "$TOP/scripts/lib/scratch.sh"

# locate_tree: set "version" to that of $LINUX, and OWN to the folder for it.
locate_tree() {
	version=$("$TOP/scripts/fetch" --version)
	export UPDATE='' CACHE
	OWN=$BUILD/${version%.*}/tree
}

# open_tree: the same, and copy it to $OWN/source. Another run on that version waits until this one ends.
open_tree() {
	locate_tree
	mkdir -p "$OWN"
	exec 7>"$OWN/lock"
	flock 7
	"$TOP/scripts/fetch" --into "$OWN/source"
}

# tree_key PATCH...: a name for the source with those.
tree_key() { cat "$OWN/source/.id" "$TOP"/scripts/lib/{scratch,quick}.sh "$@" | sha1sum | cut -c-16; }

check_path() {
	[[ $TOP =~ ^[[:alnum:]/._+@-]+$ ]] ||
		die "the kernel's makefiles cannot build under '$TOP': move the checkout to a path without spaces or punctuation"
}

# build_tree TITLE PATCH...: set "built" to a folder with the perf and the warnings of the source with those patches.
# All builds share one folder of objects, and a result is kept. If the build fails, $OWN/objects/log tells why.
build_tree() {
	local SCRATCH=$OWN/objects stage=$OWN/stage log=build-${version%.*}-tree
	built=$OWN/built/$(tree_key "${@:2}")
	[ ! -f "$built/warnings" ] || return 0
	check_path
	rm -rf "$stage"
	cp -al "$OWN/source" "$stage" || die "cannot write in $OWN"
	cat /dev/null "${@:2}" | patch -d "$stage" -p1 -F0 -f -s >&2 || die "the refreshed patches do not apply"
	echo "#define PERF_VERSION \"$version\"" >"$stage/PERF-VERSION-FILE"
	# Another source may have other features and generated files. All its warnings must be seen, too.
	if [ $# = 1 ] || ! cmp -s "$stage/.id" "$SCRATCH/src/.id"; then rm -rf "$SCRATCH"; fi
	mkdir -p "$SCRATCH/src"
	rsync -rlpc --delete --exclude=__pycache__ "$stage/" "$SCRATCH/src/" || die "cannot write in $OWN"
	rm -rf "$stage"
	# An earlier attempt may have compiled these, and then they would not warn again.
	sed -n 's|^+++ b/\(.*\.c\)$|\1|p' /dev/null "${@:2}" | (cd "$SCRATCH/src" && xargs -r touch)
	ln -sfn "$BUILD/log/$log.log" "$SCRATCH/log"
	# Older versions ask for debug information after any -g0.
	step "Building $1" "$log" scratch_build 'EXTRA_CFLAGS=-O0 -g -gtoggle' 7>&- || return
	{ mkdir -p "$built" && cp "$SCRATCH/perf" "$SCRATCH/warnings" "$built"; } || die "cannot write in $OWN"
}

build_as_it_is() {
	make -s -C "$TOP" LINUX= deps validate-tools >&2
	build_tree "perf from your Linux $version as it is" || die "perf does not build from $LINUX as it is"
}

# prepare_syntax: make a copy of the source in $SYNTAX as scripts/syntax-check needs it. perf's build finds the
# features, generates the headers and compiles a few files, and the options for one of them are kept.
prepare_syntax() {
	local SCRATCH=$OWN/syntax file users
	export SYNTAX=$SCRATCH JOBS CCACHE_DIR=${CCACHE_DIR:-$CACHE/ccache}
	check_path
	if [ ! -s "$SCRATCH/flags" ] || ! cmp -s "$OWN/source/.id" "$SCRATCH/src/.id"; then rm -rf "$SCRATCH"; fi
	mkdir -p "$SCRATCH/src"
	rsync -rlpc --delete "$OWN/source/" "$SCRATCH/src/" || die "cannot write in $OWN"
	[ ! -s "$SCRATCH/flags" ] || return 0
	echo "#define PERF_VERSION \"$version\"" >"$SCRATCH/src/PERF-VERSION-FILE"
	step "Finding how your Linux $version compiles" "syntax-${version%.*}" scratch_make "$SCRATCH/perf.o" 7>&- ||
		die "perf does not build from $LINUX as it is"
	mapfile -t users < <(cd "$SCRATCH/src/tools/perf" && grep -lsE '^#include .*-(bison|flex)\.h' util/*.c)
	for file in "${users[@]}"; do scratch_make "$SCRATCH/${file%.c}.o" >/dev/null 2>&1 || :; done
	compile_flags "$SCRATCH/.perf.o.cmd" >"$SCRATCH/flags"
	[ -s "$SCRATCH/flags" ] || die "cannot tell how perf's build compiles $LINUX"
}
