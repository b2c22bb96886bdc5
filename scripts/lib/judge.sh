# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Running tests with bats for their outcomes, as tests/lib/fault.bash reports them. It needs catalogue.sh.

# PATH, LD_PRELOAD and perf's own commands for objdump cannot hold a space or a colon.
use_plain_tmpdir() {
	[[ ${TMPDIR:-/tmp} =~ ^/[[:alnum:]/._+-]*$ ]] && return
	echo "Working in /tmp, as TMPDIR is not an absolute path of letters, digits and . _ + -" >&2
	export TMPDIR=/tmp
}

# Tags came with bats 1.8.
bats_will_do() { [[ $("$1" --version 2>/dev/null) =~ ^Bats\ (1\.([89]|[1-9][0-9])|[2-9]) ]]; }

# shellcheck disable=SC2034 # for the caller
NO_BATS='it needs bats 1.8 or later. Install that, or set BATS to bin/bats in a copy of bats-core'

# find_bats: set BATS to one that will do, which may be Debian's from the cache.
find_bats() {
	BATS=${BATS:-bats}
	bats_will_do "$BATS" || BATS=$("$SCRIPTS/deb-tool" bats)
}

# series_for VERSION: the oldest base that is at least as new, or else the newest.
series_for() {
	local later=''
	[[ ! $1 =~ ^[0-9]+\.[0-9]+$ ]] || later=$(bases_of ">=$1")
	later=${later:-$(newest_base)}
	echo "${later##* }"
}

# files_proving NAME: in a checkout, those with a test of that patch.
files_proving() { grep -lsE "^# bats test_tags=.*proves:$1(,|\$)" "$TOP"/tests/{,faults/,regressions/}*.bats; }

# outcomes PERF EVIDENCE TAGS FILE...: "OUTCOME <tab> WHY" for each test that bats's --filter-tags picks.
# A test that did not get as far as reporting one is broken. BASE is the version of that perf.
outcomes() {
	# A bats that runs this one must not pass on its state, nor its own programs.
	(
		[ -z "${BATS_LIBEXEC:-}" ] || PATH=${PATH//"$BATS_LIBEXEC:"/}
		unset "${!BATS_@}"
		EXTENTS_SERIES=$(patch_names "$(series_for "${BASE:-}")")
		export EXTENTS_SERIES
		PERF=$1 EXTENTS_EVIDENCE=$2 exec "${BATS:-bats}" --tap --filter-tags "$3" "${@:4}" 2>&1 </dev/null 3>&-
	) | awk -F '\t' '
		/^1\.\.[0-9]+$/ && !planned { planned = substr($0, 4) + 0; next }
		$1 == "# outcome" { print $2 "\t" $3; reported++; next }
		/./ && !/^(not )?ok / { last = $0; sub(/^# /, "", last) }
		END { if (planned == "" || reported < planned) print "broken\tbats could not run it: " last }'
}

# verdict: "present|absent|not testable <tab> WHY", from the outcomes of one fault's tests.
verdict() {
	awk -F '\t' '!($1 in why) { why[$1] = $2 }
		END {
			if ("present" in why) print "present\t"
			else if ("broken" in why) print "not testable\t" why["broken"]
			else if ("skipped" in why) print "not testable\t" why["skipped"]
			else if ("absent" in why) print "absent\t"
			else print "not testable\t" ("moot" in why ? why["moot"] : "it has no test for any perf")
		}'
}
