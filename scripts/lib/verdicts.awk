# SPDX-License-Identifier: GPL-2.0-only
# The output formats of scripts/validate, from lines of: id, verdict, symptom, reason, patches, harm, who.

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

# The faults with that verdict, and with that harm if one is given, under a heading with their number.
function print_group(heading, wanted, kind,    i, j, n, rows, list) {
	for (i = 1; i <= NR; i++) {
		if (verdict[i] != wanted || (kind && harm[i] != kind))
			continue
		n++
		rows = rows sprintf("%-3s %s  %s.\n", id[i], verdict[i], symptom[i])
		if (reason[i])
			rows = rows "    why: " reason[i] "\n"
		for (j = 1; named && j <= split(patches[i], list, " "); j++)
			rows = rows "    fix: " list[j] "\n"
	}
	if (n)
		printf "\n%s (%d)\n%s", heading, n, rows
}

# The command for the gravest group that has something to export.
function print_export(    k, i, ids) {
	for (k = 1; k in kinds && !ids; k++)
		for (i = 1; i <= NR; i++)
			if (verdict[i] == "present" && harm[i] == kinds[k] && (base == "" || patches[i]))
				ids = ids (ids ? "," : "") id[i]
	if (!ids)
		return
	printf "\nTo get the patches for \"%s\", run this in a clone of perf-extents%s:\n", title[kinds[k - 1]],
	       base == "" ? ", with this perf's kernel source as TREE" : ""
	printf "  make export %s FAULTS=%s\n", base == "" ? "LINUX=TREE" : "BASE=" base, ids
}

function print_text(    k) {
	printf "%s: %s. %s.\n", target, version, base == "" ? "There is no series for this version" : "The patches are those for Linux " base
	printf "%d present, %d absent, %d not testable\n", count["present"], count["absent"], count["not testable"]
	split(harms, kinds, " ")
	for (k = 1; k in kinds; k++)
		print_group(title[kinds[k]], "present", kinds[k])
	print_group("Faults that could not be tested here", "not testable")
	print_group("Faults that this perf does not have", "absent")
	print ""
	print_origin("")
	print_export()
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
		printf "], \"harm\": %s, \"who\": %s}", json(harm[i]), json_or_null(who[i])
	}
	printf "\n], \"package\": %s, \"binary\": %s, \"build_id\": %s, \"emulator\": %s}\n",
	       json_or_null(package), json_or_null(tested), json_or_null(build_id), json_or_null(emulator)
}

BEGIN {
	target = ENVIRON["TARGET"]; version = ENVIRON["VERSION"]; trouble = ENVIRON["TROUBLE"]
	package = ENVIRON["PACKAGE"]; tested = ENVIRON["TESTED"]; build_id = ENVIRON["BUILD_ID"]
	emulator = ENVIRON["EXTENTS_EMULATOR"]
	title["names"] = "Wrong names in everyday use"
	title["loss"] = "Crashes, hangs and lost data"
	title["other"] = "Missing names, rare inputs and lesser faults"
	title["allocation"] = "Faults that need a failed allocation"
	escapes["json", "\""] = "\\\""; escapes["json", "\\"] = "\\\\"
	escapes["xml", "\""] = "&quot;"; escapes["xml", "&"] = "&amp;"; escapes["xml", "<"] = "&lt;"
	if (format == "tsv" && !trouble)
		printf "# %s\t%s\n", version, base
}

format == "tsv" { print $1 "\t" $2 "\t" $3 "\t" $4 "\t" $5 }
{ id[NR] = $1; verdict[NR] = $2; symptom[NR] = $3; reason[NR] = $4; patches[NR] = $5; harm[NR] = $6; who[NR] = $7; count[$2]++ }

END {
	if (format == "text") print_text()
	if (format == "tap") print_tap()
	if (format == "junit") print_junit()
	if (format == "json") print_json()
}
