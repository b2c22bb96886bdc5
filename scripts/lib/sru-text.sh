# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# The texts that scripts/sru writes, from what it found. Documentation/sru.md names the rules that they follow.

summary() {
	local id
	printf '%s\n' "Fixed: ${fixed:-none}" "Still present: ${remaining:-none}" "Newly broken: ${broken:-none}" \
		"Not testable: ${unknown:-none}"
	[ -z "$unproved" ] || echo "Claimed, but not shown to be fixed: $unproved"
	for id in $unproved; do echo " * $id is $(verdict_of before "$id") before, and $(verdict_of after "$id") after."; done
	[ -z "$unplanned" ] || echo "Fixed, but its test plan does not show that: $unplanned"
	[ -z "$unexported" ] || echo "Claimed, but none of its patches is in the export: $unexported"
	if [[ $only && ! -s $work/guards ]]; then
		echo "Regressions: not looked for, as only the claimed faults were tested"
		return
	fi
	echo "Regressions: $(grep -c ^worse "$work/guards" | sed 's/^0$/none/'), in $(grep -vc ^apart "$work/guards") guards that ran on both"
	guards_that_are worse
	guards_that_are apart | sed '1i Guards that could not be compared:'
}

guards_that_are() { awk -F '\t' -v kind="$1" '$1 == kind { print " * " $2 "\n   " $3 }' "$work/guards"; }

# warning SECTION
warning() { has_passed || printf 'THIS UPDATE FAILED VALIDATION. See %s.\n\n' "$1"; }

# "6.12.117 and 6.1.176": the releases on which the fault was seen.
releases_with() {
	local each
	for each in $(bases_of "$(fault_header "$1" Bases)"); do base_field 3 "$each"; done |
		paste -sd ' ' | sed 's/ /, /g; s/\(.*\),/\1 and/'
}

impact() {
	local id
	[ ${#subjects[@]} != 0 ] || { echo "This update fixes none of the known faults."; return; }
	wrap '' "This concerns ${names[before]}."
	for id in "${subjects[@]}"; do
		echo
		wrap ' * ' "$id: $(symptom_of "$id")"
		echo
		wrap '   ' "Cause: $(fault_header "$id" Cause)"
		echo
		wrap '   ' "Affected: The stock perf of Linux $(releases_with "$id") has it." "$(fault_header "$id" Affects)"
	done
}

fix() {
	local patch role count prerequisites
	count=$(wc -l <"$work/patches") prerequisites=$(grep -c 'prerequisite$' "$work/patches")
	[ "$count" != 0 ] || { echo "There is no patch to list."; return; }
	wrap '' "The update is $([ "$count" = 1 ] && echo 'this patch' || echo "these $count patches") of the perf-extents series$origin.$(
		[ "$prerequisites" = 0 ] || echo ' A prerequisite is there because a later patch needs it.')"
	echo
	while IFS=$'\t' read -r patch role; do
		echo " * $(subject_of "$patch")$([ "$role" = fix ] || echo ' (prerequisite)')"
	done <"$work/patches"
	echo
	diffstat
}

test_plan() {
	if [ ${#planned[@]} = 0 ]; then echo "There is none, as no fault was shown to be fixed."; else plan_text "${planned[@]}"; fi
}

# risks_of ID...: faults that share their patches share their risk.
risks_of() {
	local id ids risk
	for id; do printf '%s\t%s\n' "$id" "$(fault_header "$id" Risk | paste -sd ' ')"; done |
		awk -F '\t' '{ if ($2 in ids) ids[$2] = ids[$2] ", " $1; else { ids[$2] = $1; risk[++n] = $2 } }
			END { for (i = 1; i <= n; i++) print ids[risk[i]] "\t" risk[i] }' |
		while IFS=$'\t' read -r ids risk; do echo; wrap ' * ' "$ids: $risk"; done
}

risks() {
	local others commands
	echo "Only files under tools/ change, so the kernel that runs stays the same."
	risks_of "${subjects[@]}"
	mapfile -t others < <(faults_reached "${subjects[@]}")
	if [ ${#others[@]} != 0 ]; then
		printf '\nThese patches are also the fix for other faults, and bring their risks:\n'
		risks_of "${others[@]}"
	fi
	commands=$(diffstat | sed -n 's|^ tools/perf/builtin-\([a-z0-9-]*\)\.c .*|\1|p' | paste -sd ' ')
	[ -z "$commands" ] || { echo; wrap '' "Besides shared code, the patches edit the sources of these perf commands: ${commands// /, }."; }
}

findings() {
	local side patch
	for side in before after; do
		echo "${side^}: ${packages[$side]:+${names[$side]}, with }${versions[$side]}"
		echo "  Build-id: ${build_ids[$side]}"
	done
	echo
	summary
	[ -s "$work/patches" ] || return 0
	echo
	wrap '' "The patches were written by a language model. Their upstream status is:"
	while IFS=$'\t' read -r patch _; do sed -n 's/^Upstream status: / * /p' "$patch"; done <"$work/patches" | sort -u
}

# The texts share these.
declare -A section
make_sections() {
	local name
	for name in impact fix test_plan risks findings; do section[$name]=$("$name"); done
}

sru_text() {
	warning '[Other Info]'
	printf '[Impact]\n\n%s\n\n' "${section[impact]}"
	printf '[Fix]\n\n%s\n\n' "${section[fix]}"
	printf '[Test Plan]\n\n%s\n\n' "${section[test_plan]}"
	printf '[Where problems could occur]\n\n%s\n\n' "${section[risks]}"
	printf '[Other Info]\n\n%s\n' "${section[findings]}"
}

# The mail that "make export FORMAT=ubuntu" has the replies to.
ubuntu_cover_letter() {
	local title="Fix the faults ${subjects[*]}"
	[ ${#subjects[@]} != 1 ] || title="Fix: $(fault_header "${subjects[0]}" Symptom)"
	echo "From: $(blank 'your name and address')"
	echo 'To: kernel-team@lists.ubuntu.com'
	echo "Subject: $(ubuntu_prefix 0 "$(wc -l <"$work/patches")") perf: $title"
	printf '\n%s\n\nSRU Justification:\n\n' "$(bug_link)"
	sru_text
}

debian_suite() {
	local suite=${DEBIAN_SUITE:-$(awk -v base="$base" '$1 "" == base && $2 !~ /-/ { print $2 }' "$PATCHES/bases")}
	echo "${suite:-$(blank 'the suite')}"
}

# The source package and its version are those of AFTER, if that is a package.
debian_source() { echo "${sources[after]:-linux $(blank 'the new version')}"; }

debian_changelog() {
	local source version
	read -r source version < <(debian_source)
	printf '%s (%s) %s; urgency=medium\n\n' "$source" "$version" "$(debian_suite)"
	changelog_items "$work/patches" "${subjects[@]}"
	printf '\n -- %s  %s\n' "$(blank 'your name and <address>')" "$(date -R)"
}

debian_request() {
	local source version id
	read -r source version < <(debian_source)
	cat <<-END
		From: $(blank 'your name and address')
		To: submit@bugs.debian.org
		Subject: $(debian_suite)-pu: package $source/$version

		Package: release.debian.org
		Severity: normal
		Tags: $(debian_suite)
		X-Debbugs-Cc: $source@packages.debian.org
		Control: affects -1 + src:$source
		User: release.debian.org@packages.debian.org
		Usertags: pu

	END
	warning '[ Other info ]'
	printf '[ Reason ]\n%s\n\nThe bug is %s.\n\n' "${section[impact]}" "https://bugs.debian.org/${DEBIAN_BUG:-$(blank 'its number')}"
	printf '[ Impact ]\nWithout the update, users of perf still meet this:\n\n'
	for id in "${subjects[@]}"; do wrap ' * ' "$(symptom_of "$id")"; done
	printf '\n[ Tests ]\n%s\n\n' "${section[test_plan]}"
	printf '[ Risks ]\n%s\n\n' "${section[risks]}"
	cat <<-END
		[ Checklist ]
		$(blank 'mark each that is true with an x, and attach the debdiff and reproducer.tar.gz')
		  [ ] *all* changes are documented in the d/changelog
		  [ ] I reviewed all changes and I approve them
		  [ ] attach debdiff against the package in (old)stable
		  [ ] the issue is verified as fixed in unstable

	END
	printf '[ Changes ]\n%s\n\n' "${section[fix]}"
	printf '[ Other info ]\n%s\n' "${section[findings]}"
}
