# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034
# Paths, messages and logged steps for the scripts that run from a checkout.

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

note() { printf '%s\n' "$*" >&2; }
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

# step TITLE LOG COMMAND...: run COMMAND into build/log/LOG, with a sign of life.
step() {
	local title=$1 log=$BUILD/log/$2.log start=$SECONDS status=0 ticker
	shift 2
	mkdir -p "$BUILD/log"
	note "$title (log: ${log#"$TOP"/})"
	: >"$log"
	(
		# Waiting in read, on a pipe of its own, leaves no child to clean up.
		exec 9<> <(:)
		while ! read -r -t 20 -u 9 && kill -0 $$ 2>/dev/null; do
			note "  $((SECONDS - start)) s: $(tail -n 1 "$log" | tr -cd '[:print:]' | tail -c 70)"
		done
	) >/dev/null 3>&- &
	ticker=$!
	"$@" >>"$log" 2>&1 || status=$?
	kill "$ticker" 2>/dev/null || :
	wait "$ticker" 2>/dev/null || :
	[ "$status" = 0 ] || tail -n 15 "$log" >&2
	return "$status"
}
