# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034
# Paths and bases for the scripts that run from a checkout.

set -euo pipefail
export LC_ALL=C
# The variables of the calling make must not reach the kernel's makefiles.
unset MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES

TOP=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BASE=${BASE:-7.3}
BUILD=$TOP/build
CACHE=$(realpath -m -- "${CACHE:-$BUILD/cache}")
SOURCE=$BUILD/$BASE/source
JOBS=${JOBS:-$(nproc)}

# shellcheck source=scripts/lib/step.sh
. "$TOP/scripts/lib/step.sh"

die() { note "error: $*"; exit 1; }

# base_field N: column N of this base's row in patches/bases.
base_field() {
	awk -v base="$BASE" -v n="$1" '$1 "" == base { print $n }' "$TOP/patches/bases"
}

bases() { awk '/^[0-9]/ { print $1 }' "$TOP/patches/bases" | xargs; }

[ -n "$(base_field 1)" ] || die "BASE=$BASE is not one of: $(bases)"

# tree_version DIR: the kernel version that DIR/Makefile states.
tree_version() {
	awk '$2 == "=" { v[$1] = $3 } NR > 10 { exit }
	     END { print v["VERSION"] "." v["PATCHLEVEL"] "." v["SUBLEVEL"] }' "$1/Makefile"
}
