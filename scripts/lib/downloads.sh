# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034
# The private apt, for the scripts that run from a checkout and when installed alike.

# shellcheck source=scripts/lib/installed.sh
. "${BASH_SOURCE[0]%/*}/installed.sh"
# shellcheck source=scripts/lib/step.sh
. "$SCRIPTS/lib/step.sh"
# shellcheck source=scripts/lib/debian.sh
. "$SCRIPTS/lib/debian.sh"
set -e
shopt -s inherit_errexit

if [ -z "${CACHE:-}" ]; then
	CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/perf-extents
	[[ ! -d $SCRIPTS/../patches || ! -w $SCRIPTS/../build ]] || CACHE=$SCRIPTS/../build/cache
fi
CACHE=$(realpath -m -- "$CACHE")
BUILD=$CACHE TOP=$PWD
mkdir -p "$CACHE" || die "cannot create $CACHE; CACHE names another folder"
exec 8>"$CACHE/downloads.lock"
flock 8

# suites_of UNPACKED-FOLDER: where that package may be from. Its changelog's suite comes first, then the others from the oldest.
suites_of() {
	{
		zcat "$1"/usr/share/doc/*/changelog.Debian.gz 2>/dev/null | sed -nE '1s/^[^ ]+ [^ ]+ ([a-z]+)[-;].*/\1/p' || :
		awk '/^[0-9]/ { sub(/-.*/, "", $2); print $2 }' "$PATCHES/bases" | tac
		echo sid
	} | sed 's/^\(unstable\|experimental\)$/sid/' | awk '!seen[$0]++'
}
