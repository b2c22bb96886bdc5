# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A perf for each prefix of the series. Each is kept under its tree's checksum, and built only once.

PREFIXES=$BUILD/$BASE/full/prefixes
# shellcheck source=scripts/lib/catalogue.sh
. "$TOP/scripts/lib/catalogue.sh"
# shellcheck source=scripts/lib/scratch.sh
. "$TOP/scripts/lib/scratch.sh"
# shellcheck source=scripts/lib/weave.sh
. "$TOP/scripts/lib/weave.sh"

# Write the whole series in $LAID, and list it.
LAID=$PREFIXES/laid
lay_series() { weave lay "$SOURCE" "$LAID"; }

# The checksum of the scratch tree, in which the files in $SCRATCH/touched have changed.
tree_key() {
	{
		cat "$SOURCE/.id" "$TOP"/scripts/lib/{scratch,quick}.sh
		(cd "$SCRATCH/src" && sort -u "$SCRATCH/touched" | xargs -r sha1sum)
	} | sha1sum | cut -c-16
}

# keep_build LINK: a link to a folder with this tree's perf and its warnings.
keep_build() {
	local folder flags=()
	folder=$PREFIXES/kept/$(tree_key)
	if [ ! -f "$folder/warnings" ]; then
		# The stock build is whole, so that all its warnings are known.
		[ -s "$SCRATCH/touched" ] || find "$SCRATCH" -name '*.o' -delete
		# These bases ask for debug information after any -g0, which slows the build.
		! in_bases '<=6.1' || flags=('EXTRA_CFLAGS=-O0 -gtoggle')
		scratch_build "${flags[@]}" || return
		mkdir -p "$folder"
		cp "$SCRATCH/perf" "$SCRATCH/warnings" "$folder"
	fi
	ln -sfn "$folder" "$1"
}

# builds_cleanly LINK: the same, with no warning that stock lacks.
builds_cleanly() { keep_build "$1" && ! grep -vxFf "$PREFIXES/stock/warnings" "$1/warnings"; }

# push_patch FILE: onto the scratch tree.
push_patch() {
	patch -d "$SCRATCH/src" -p1 -F0 -s --no-backup-if-mismatch <"$1" || die "$1 does not apply"
	sed -n 's|^+++ b/||p' "$1" >>"$SCRATCH/touched"
}

# build_prefixes [NAME...]: leave PREFIXES/before/NAME and PREFIXES/after/NAME for those patches, or for each, and print
# a line for it. PREFIXES/last is the whole series.
build_prefixes() {
	local patch name status=0
	scratch prefixes/work "$SOURCE"
	mkdir -p "$PREFIXES"/{before,after}
	: >"$SCRATCH/touched"
	keep_build "$PREFIXES/stock" || die "stock perf does not build"
	for patch in $(lay_series); do
		name=$(basename "$patch" .patch)
		[[ $# = 0 || " $* " == *" $name "* ]] || { push_patch "$LAID/$patch"; continue; }
		rm -f "$PREFIXES"/{before,after}/"$name"
		keep_build "$PREFIXES/before/$name" || status=1
		push_patch "$LAID/$patch"
		if builds_cleanly "$PREFIXES/after/$name"; then
			echo "ok $patch builds"
		else
			echo "not ok $patch does not build cleanly"
			status=1
		fi
	done
	keep_build "$PREFIXES/last" && return $status
}
