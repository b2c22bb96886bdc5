# SPDX-License-Identifier: GPL-2.0-only
# Compare the cases of one file of guards on two perfs. Its arguments are the two files that EXTENTS_CASES named.
# For each test it prints "worse|compared|apart <tab> TEST <tab> WHY".
#
# A case is an "expect", known by its callers and by how often the test has been there before.

{ side = FILENAME == ARGV[1] ? "before" : "after" }
!($1 in known) { known[$1]; test[++tests] = $1 }
$2 == "end" { outcome[side, $1] = $3; why[side, $1] = $4; next }

{ place = $1 SUBSEP $2; turn = ++turns[side, place]; cases[side, $1]++ }
side == "before" { result[place, turn] = $3; failed[place] += $3 == "failed"; held[$1] += $3 == "held"; next }

# A loop over one perf's allocations can have more turns than that over the other's.
{ was_right = (place, turn) in result ? result[place, turn] == "held" : turns["before", place] && !failed[place] }
was_right { met[$1]++ }
was_right && $3 == "failed" && !worse[$1]++ { first[$1] = $4 }

function is_cut_short(side, name) { return outcome[side, name] != "absent" }
function reason(side, name) { return side ", " ((side, name) in why ? why[side, name] : "it did not run to its end") }

END {
	OFS = "\t"
	for (i = 1; i <= tests; i++) {
		name = test[i]
		if (name in first)
			print "worse", name, worse[name] " of its " cases["after", name] " checks held before and fail after, first: " first[name]
		else if (is_cut_short("after", name) && outcome["after", name] !~ /skipped|moot/ && met[name] < held[name])
			print "worse", name, reason("after", name)
		else if (is_cut_short("before", name))
			print "apart", name, reason("before", name)
		else if (is_cut_short("after", name))
			print "apart", name, reason("after", name)
		else
			print "compared", name, ""
	}
}
