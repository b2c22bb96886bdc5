# SPDX-License-Identifier: GPL-2.0-only
# Check tests/expected-skips, the last argument, against the tests in the files before it. It comes after AWK_GUARD.
# For each entry that holds for that base and run, print "FILE <tab> TEST <tab> REASON".

function refuse(why) {
	printf "error: %s, line %d: %s\n", FILENAME, FNR, why >"/dev/stderr"
	refused = 1
}

function has_test(pattern, test,    file) {
	if (!sub(/\*$/, "", pattern))
		return test == "*" ? pattern in files : (pattern, test) in tests
	for (file in files) {
		if (substr(file, 1, length(pattern)) == pattern && (test == "*" || (file, test) in tests))
			return 1
	}
	return 0
}

FILENAME != ARGV[ARGC - 1] {
	if (sub(/^@test "/, "") && sub(/" \{.*/, "")) {
		gsub(/\\"/, "\""); gsub(/\\\$/, "$")
		files[FILENAME]; tests[FILENAME, $0]
	}
	next
}

/^(#|$)/ { next }
split($0, field, "\t+") != 5 { refuse("it needs bases, a run, a file, a test and a reason, with tabs between them"); next }
field[2] !~ /^(any|plain|sanitized)$/ { refuse("the run is any, plain or sanitized, not '" field[2] "'") }
!has_test(field[3], field[4]) { refuse("there is no test '" field[4] "' in " field[3]) }
holds(field[1], base) && (field[2] == "any" || field[2] == run) { print field[3] "\t" field[4] "\t" field[5] }

END { if (refused) exit 1 }
