# SPDX-License-Identifier: GPL-2.0-only
# The output formats of scripts/validate, from lines of: id, verdict, symptom, reason, patches.

function escape(text, kind,    out, i, c) {
	for (i = 1; i <= length(text); i++) {
		c = substr(text, i, 1)
		if ((kind, c) in escapes)
			c = escapes[kind, c]
		else if (c ~ /[\001-\037]/)
			c = " "
		out = out c
	}
	return out
}

function json(text) { return "\"" escape(text, "json") "\"" }
function json_or_null(text) { return text == "" ? "null" : json(text) }
function xml(text) { return "\"" escape(text, "xml") "\"" }

# What was tested, with that in front of each line.
function print_origin(prefix) {
	if (package)
		print prefix "Package: " escape(package)
	print prefix "Binary: " escape(tested)
	print prefix "Build-id: " build_id
	if (emulator)
		print prefix "Run under: " emulator
}

function print_text(    i, n, list) {
	printf "%s: %s. %s.\n\n", target, version, base == "" ? "There is no series for this version" : "The patches are those for Linux " base
	for (i = 1; i <= NR; i++) {
		printf "%s  %-12s  %s\n", id[i], verdict[i], symptom[i]
		if (reason[i])
			printf "%18swhy: %s\n", "", reason[i]
		for (n = 1; n <= split(patches[i], list, " "); n++)
			printf "%18sfix: %s\n", "", list[n]
	}
	print ""
	print_origin("")
	printf "\n%d present, %d absent, %d not testable\n", count["present"], count["absent"], count["not testable"]
}

function print_tap(    i) {
	print "TAP version 13"
	if (trouble) {
		print "Bail out! " escape(trouble)
		return
	}
	print "1.." NR
	for (i = 1; i <= NR; i++) {
		printf "%sok %d - %s: %s%s\n", verdict[i] == "present" ? "not " : "", i, id[i], symptom[i],
		       reason[i] ? " # SKIP " reason[i] : ""
		if (verdict[i] == "present" && patches[i])
			print "# fixed by: " patches[i]
	}
	print_origin("# ")
}

function print_property(name, value) {
	if (value != "")
		printf "    <property name=\"%s\" value=%s/>\n", name, xml(value)
}

function print_junit(    i) {
	print "<?xml version=\"1.0\" encoding=\"UTF-8\"?>"
	printf "<testsuite name=%s tests=\"%d\" failures=\"%d\" skipped=\"%d\" errors=\"%d\">\n", xml(target),
	       NR + !!trouble, count["present"], count["not testable"], !!trouble
	if (tested) {
		print "  <properties>"
		print_property("package", package)
		print_property("binary", tested)
		print_property("build_id", build_id)
		print_property("emulator", emulator)
		print "  </properties>"
	}
	if (trouble)
		printf "  <testcase classname=\"perf-extents\" name=\"run\"><error message=%s/></testcase>\n", xml(trouble)
	for (i = 1; i <= NR; i++) {
		printf "  <testcase classname=\"perf-extents\" name=%s>", xml(id[i] ": " symptom[i])
		if (verdict[i] == "present")
			printf "<failure message=%s/>", xml("present" (patches[i] ? "; fixed by: " patches[i] : ""))
		if (reason[i])
			printf "<skipped message=%s/>", xml(reason[i])
		print "</testcase>"
	}
	print "</testsuite>"
}

function print_json(    i, n, list) {
	printf "{\"format\": 1, \"perf\": %s, \"version\": %s, \"base\": %s, \"error\": %s, \"faults\": [",
	       json(target), json(version), json(base), trouble ? json(trouble) : "null"
	for (i = 1; i <= NR; i++) {
		printf "%s\n  {\"id\": %s, \"verdict\": %s, \"symptom\": %s, \"reason\": %s, \"patches\": [",
		       (i > 1 ? "," : ""), json(id[i]), json(verdict[i]), json(symptom[i]), reason[i] ? json(reason[i]) : "null"
		for (n = 1; n <= split(patches[i], list, " "); n++)
			printf "%s%s", (n > 1 ? ", " : ""), json(list[n])
		printf "]}"
	}
	printf "\n], \"package\": %s, \"binary\": %s, \"build_id\": %s, \"emulator\": %s}\n",
	       json_or_null(package), json_or_null(tested), json_or_null(build_id), json_or_null(emulator)
}

BEGIN {
	target = ENVIRON["TARGET"]; version = ENVIRON["VERSION"]; trouble = ENVIRON["TROUBLE"]
	package = ENVIRON["PACKAGE"]; tested = ENVIRON["TESTED"]; build_id = ENVIRON["BUILD_ID"]
	emulator = ENVIRON["EXTENTS_EMULATOR"]
	escapes["json", "\""] = "\\\""; escapes["json", "\\"] = "\\\\"
	escapes["xml", "\""] = "&quot;"; escapes["xml", "&"] = "&amp;"; escapes["xml", "<"] = "&lt;"
	if (format == "tsv" && !trouble)
		printf "# %s\t%s\n", version, base
}

format == "tsv" { print }
{ id[NR] = $1; verdict[NR] = $2; symptom[NR] = $3; reason[NR] = $4; patches[NR] = $5; count[$2]++ }

END {
	if (format == "text") print_text()
	if (format == "tap") print_tap()
	if (format == "junit") print_junit()
	if (format == "json") print_json()
}
