# SPDX-License-Identifier: GPL-2.0-only
# Make one TAP stream of the output of "bats --tap --timing", in which "# file: PATH" comes before each file's.
# The first argument is what skips.awk printed. With strict=1, a skip that is not in there is a failure.

function is_expected(file, test, reason,    i) {
	for (i = 1; i <= entries; i++) {
		if (names_file(entry[i, 1], file) && (entry[i, 2] == "*" || entry[i, 2] == test) && entry[i, 3] == reason)
			return 1
	}
	return 0
}

function names_file(pattern, file) { return sub(/\*$/, "", pattern) ? substr(file, 1, length(pattern)) == pattern : file == pattern }

function seconds(ms) { return sprintf("%.1f s", ms / 1000) }

function print_slowest(    i, n, longest) {
	print "# The slowest tests:"
	for (n = 0; n < 10 && n < total; n++) {
		longest = ""
		for (i in took)
			if (longest == "" || took[i] > took[longest])
				longest = i
		printf "# %8s  %s\n", seconds(took[longest]), title[longest]
		delete took[longest]
	}
}

FILENAME == ARGV[1] {
	split($0, field, "\t")
	entry[++entries, 1] = field[1]; entry[entries, 2] = field[2]; entry[entries, 3] = field[3]
	named[field[1], field[2]]
	next
}

/^1\.\.[0-9]+$/ { next }
/^# file: / { file = substr($0, 9) }

/^(not )?ok [0-9]+ / {
	ok = $1 == "ok"; test = $0; reason = ""; ms = 0
	sub(/^(not )?ok [0-9]+ /, "", test)
	if (skips = ok && match(test, / # skip( |$)/)) {
		reason = substr(test, RSTART + RLENGTH)
		test = substr(test, 1, RSTART - 1)
	}
	if (match(test, / in [0-9]+ms$/)) {
		ms = substr(test, RSTART + 4) + 0
		test = substr(test, 1, RSTART - 1)
	}
	took[++total] = ms; title[total] = file ": " test
	remark = seconds(ms)
	if (skips) {
		remark = "skip " reason " (" remark ")"
		if (!is_expected(file, test, reason)) {
			unexpected = unexpected "#   " title[total] ": " reason "\n"
			if (strict) {
				ok = 0
				remark = "unexpected " remark
			}
		}
	} else if ((file, test) in named) {
		needless = needless "#   " title[total] "\n"
	}
	if (!ok) failed++; else if (skips) skipped++; else passed++
	printf "%sok %d %s # %s\n", ok ? "" : "not ", total, test, remark
	fflush()
	next
}

{ print (/^#/ ? "" : "# ") $0; fflush() }

END {
	printf "1..%d\n", total
	if (total > 10)
		print_slowest()
	if (needless)
		printf "# These tests ran, although tests/expected-skips lists them:\n%s", needless
	if (unexpected)
		printf "# These skips are not in tests/expected-skips, and %s:\n%s", strict ? "count as failed" : "would fail with SKIPS=fail", unexpected
	printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
	exit failed || !passed
}
