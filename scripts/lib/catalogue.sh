# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The faults, from the headers of their files, and the series in $PATCHES.

# In a checkout, or installed.
FAULT_FILES=${PATCHES%/*}/tests/faults
[ -d "$FAULT_FILES" ] || FAULT_FILES=${PATCHES%/*}/faults

# By kind, in this order and then by the alphabet, and within a kind by number.
fault_ids() {
	printf '%s\n' "$FAULT_FILES"/[A-Z][0-9]*.bats | awk '{ gsub(/^.*\/|\.bats$/, "")
		kind = index("SMKAEHR", substr($0, 1, 1)); print (kind ? kind : 9), substr($0, 1, 1), substr($0, 2) }' |
		sort -k1,2 -k3n | awk '{ print $2 $3 }'
}

# fault_header ID Symptom|Harm|Who|Cause|Affects|Risk|Bases|Unmended|Requires|Patch: each value on a line.
fault_header() { sed -n "s/^# $2: *//p" "$FAULT_FILES/$1.bats"; }

# The values of a Harm line, from the gravest.
HARMS='names loss other allocation'

harm_of() { fault_header "$1" Harm | grep . || echo other; }

# by_harm ID...: the gravest first, one on a line.
by_harm() {
	local harm id
	for harm in $HARMS; do
		for id; do [ "$(harm_of "$id")" != "$harm" ] || echo "$id"; done
	done
}

# fault_is_in ID BASE: that base's stock perf has it.
fault_is_in() { in_bases "$(fault_header "$1" Bases)" "$2"; }

# is_unmended_in ID BASE: it may have it too, but its series has no patch for it.
is_unmended_in() { in_bases "$(fault_header "$1" Unmended)" "$2"; }

# mended_only ID: say which series have its patches.
mended_only() { echo "only the series for $(bases_of "$(fault_header "$1" Bases)" | sed 's/ / and /g') can mend it"; }

# plan_of BASE: its patches in order; nothing if there is no such base. A patch is stored for the first base that has
# it on the way from the newest to this one, and is followed by the bases after that.
plan_of() {
	awk -v base="$1" -v newest="$(newest_base)" "$AWK_GUARD"'
		NR == FNR { if (/^[0-9]/) made_from[$1] = $4; next }
		FNR == 1 { for (each = base; each in made_from && steps < 99; each = made_from[each]) way[++steps] = each }
		{ sub(/\r$/, ""); guard = sub(/[ \t]+#/, "\034") ? substr($0, index($0, "\034") + 1) : ""; sub(/\034.*/, "") }
		guard == "" { guard = "all" }
		!steps || $1 !~ /\.patch$/ || (sub(/^#/, "") && holds(guard, newest)) || !holds(guard, base) { next }
		{
			for (i = steps; !holds(guard, way[i]); i--);
			for (line = $1; --i > 0;) line = line " " way[i]
			print line
		}' "$PATCHES/bases" "$PATCHES/series"
}

series_of() { plan_of "$1" | cut -d ' ' -f 1; }

# names_of: the paths of patches on its input, without folder and suffix.
names_of() { sed 's|.*/||; s/\.patch$//'; }

# patch_names BASE: those of its series, on one line, as the tests take them in EXTENTS_SERIES.
patch_names() { series_of "$1" | names_of | xargs; }

# topic_of BASE TOPIC: that base's patches in the folder of that name. The topic "first" is the list in $PATCHES/first.
topic_of() {
	if [ "$2" = first ]; then series_of "$1" | grep -xFf "$PATCHES/first" || :; else series_of "$1" | awk -F / -v topic="$2" '$1 == topic'; fi
}

# notes_of KEY: "PATCH VALUE" for each "KEY:" line that $BASE's patches have below their "---", or in their backports.
# "Without:" takes back a line of a newer base.
notes_of() {
	plan_of "$BASE" | awk -v key="$1:" -v folder="$PATCHES" '
		function read(file,    line) {
			while ((getline line <file) > 0 && line !~ /^(--- |File:|Message:)/) {
				sub(/\r$/, "", line)
				if (index(line, key) == 1) values[substr(line, length(key) + 1)]
				else if (sub(/^Without:/, "", line)) delete values[line]
			}
			close(file)
		}
		{
			split("", values)
			read(folder "/" $1)
			name = $1
			gsub(/^.*\/|\.patch$/, "", name)
			for (i = 2; i <= NF; i++) read(folder "/" $i "/" name ".backport")
			for (value in values) print $1 value
		}'
}

# fault_patches ID BASE: a header names a patch without folder and suffix, for each base that has such a file.
fault_patches() {
	series_of "$2" | awk -v names=" $(fault_header "$1" Patch | tr '\n' ' ')" \
		'{ name = $0; gsub(/^.*\/|\.patch$/, "", name) } index(names, " " name " ")'
}

# parse_faults LIST: its ids, in capitals, one on a line. It may have commas or spaces.
parse_faults() {
	local ids id
	read -r -a ids <<<"${1//,/ }"
	for id in "${ids[@]^^}"; do
		fault_ids | grep -xF -- "$id" >/dev/null || { echo "error: there is no fault $id; there are: $(fault_ids | xargs)" >&2; return 1; }
		echo "$id"
	done
}

# "NAME <tab> WHY" for each of $BASE's patches that needs no proof: all but fixes and features, and those that say so.
unproved_patches() {
	{ notes_of Unproved && notes_of Kind | sed -nE '/ (fix|feature)$/!s/ / Its kind is /p'; } | sed 's|^[^ ]*/||; s/\.patch /\t/'
}

patch_subject() { sed -n '/^Subject: /{s/^Subject: \[PATCH\] //p;q}' "$PATCHES/$1"; }
