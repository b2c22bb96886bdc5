# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034
# Paths for the scripts that run from a checkout and from PREFIX/libexec/perf-extents alike.

set -uo pipefail
export LC_ALL=C
SCRIPTS=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if [ -d "$SCRIPTS/../patches" ]; then
	DATA=$SCRIPTS/../tests PATCHES=$SCRIPTS/../patches REPLAY=$SCRIPTS/../build/perf-replay INJECTORS=$SCRIPTS/../build
else
	DATA=$SCRIPTS/../../share/perf-extents PATCHES=$DATA/patches REPLAY=$SCRIPTS/../../bin/perf-replay INJECTORS=$SCRIPTS
fi
WEAVER=$INJECTORS/weave

# Exit status 2 is "could not run".
die() { printf 'error: %s\n' "$*" >&2; exit 2; }

# shellcheck source=scripts/lib/bases.sh
. "$SCRIPTS/lib/bases.sh"
# shellcheck source=scripts/lib/catalogue.sh
. "$SCRIPTS/lib/catalogue.sh"
