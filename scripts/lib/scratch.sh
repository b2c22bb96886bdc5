# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Quick, unoptimized builds of a tree of our own.

# shellcheck source=scripts/lib/quick.sh
. "$TOP/scripts/lib/quick.sh"

# scratch NAME TREE: copy TREE to $SCRATCH/src. Files that did not change keep their objects.
scratch() {
	SCRATCH=$BUILD/$BASE/full/$1
	mkdir -p "$SCRATCH/src"
	rsync -rlpc --delete --exclude=/.pc --exclude=/patches --exclude=/PERF-VERSION-FILE "$2/" "$SCRATCH/src/"
	echo "#define PERF_VERSION \"$(tree_version "$SOURCE")\"" >"$SCRATCH/src/PERF-VERSION-FILE"
}

# scratch_make [VARIABLE=VALUE...] TARGET
scratch_make() {
	CCACHE_BASEDIR=$SCRATCH CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1 CCACHE_DIR=${CCACHE_DIR:-$CACHE/ccache} \
		env -u ARCH -u DESTDIR -u PREFIX -u KERNEL -u PERF -u LINUX -u LIBPERL \
		make -C "$SCRATCH/src/tools/perf" -f Makefile.perf -j"$JOBS" "O=$SCRATCH" DEBUG=1 "${QUICK_FLAGS[@]}" \
		'CC=ccache gcc' 'CXX=ccache g++' 'EXTRA_CFLAGS=-O0 -g0' NO_LIBPERL=1 "$@"
}

# scratch_build [VARIABLE=VALUE...]: into $SCRATCH/perf. Its warnings, without line numbers, go to $SCRATCH/warnings.
scratch_build() {
	local status=0
	scratch_make "$@" "$SCRATCH/perf" >"$SCRATCH/log" 2>&1 || status=$?
	sed -nE 's/^([^ :]*\/)?([^ :\/]+\.[ch]):[0-9:]+ (warning|error): /\2: /p' "$SCRATCH/log" | sort -u >"$SCRATCH/warnings"
	[ $status = 0 ] || { cat "$SCRATCH/warnings"; grep 'undefined ref' "$SCRATCH/log" || :; } | head -n 10 >&2
	return $status
}
