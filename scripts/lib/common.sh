# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034
# Paths and bases for the scripts that run from a checkout.

set -euo pipefail
export LC_ALL=C
# The variables of the calling make must not reach the kernel's makefiles.
unset MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES

TOP=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
PATCHES=$TOP/patches
# shellcheck source=scripts/lib/bases.sh
. "$TOP/scripts/lib/bases.sh"
BASE=${BASE:-$(newest_base)}
BUILD=$TOP/build
WEAVER=${WEAVER:-$BUILD/weave}
CACHE=$(realpath -m -- "${CACHE:-$BUILD/cache}")
SOURCE=$BUILD/$BASE/source
JOBS=${JOBS:-$(nproc)}

# shellcheck source=scripts/lib/step.sh
. "$TOP/scripts/lib/step.sh"

die() { note "error: $*"; exit 1; }

[ -n "$(base_field 1)" ] || die "BASE=$BASE is not one of: $(bases)"

# compile_flags FILE: the compiler's options, for a shell, from the .cmd file that perf's build leaves beside an object.
compile_flags() {
	sed -nE 's/^cmd_.* := ccache gcc (.*) -c -o .*/\1/p' "$1" | sed -E 's/-Wp,[^ ]+//g; s/\$\(pound\)/#/g; s/\$\$/$/g'
}

# tree_version DIR: the kernel version that DIR/Makefile states.
tree_version() {
	awk '$2 == "=" { v[$1] = $3 } NR > 10 { exit }
	     END { print v["VERSION"] "." v["PATCHLEVEL"] "." v["SUBLEVEL"] }' "$1/Makefile"
}
