# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# The texts that scripts/sru writes, from what it found. Documentation/sru.md names the rules that they follow.

# For the person who runs sru, who knows the faults by their ids.
summary() {
	local id
	printf '%s\n' "Fixed: ${fixed:-none}" "Still present: ${remaining:-none}" "Newly broken: ${broken:-none}" \
		"Not testable: ${unknown:-none}"
	[ -z "$unproved" ] || echo "Claimed, but not shown to be fixed: $unproved"
	for id in $unproved; do echo " * $id is $(verdict_of before "$id") before, and $(verdict_of after "$id") after."; done
	[ -z "$unplanned" ] || echo "Fixed, but its test plan does not show that: $unplanned"
	[ -z "$unexported" ] || echo "Claimed, but none of its patches is in the export: $unexported"
	[ -z "$unexplained" ] || printf '%s\n' "Fixed, but by none of the listed patches: $unexplained" \
		"AFTER has more than those patches. Claim these faults too, or give the export that it was built with."
	regressions
}

regressions() {
	if [[ $only && ! -s $work/guards ]]; then
		echo "Regressions: not looked for, as only the claimed faults were tested"
		return
	fi
	echo "Regressions: $(grep -c ^worse "$work/guards" | sed 's/^0$/none/'), in $(grep -vc ^apart "$work/guards") checks that ran on both"
	guards_that_are worse
	guards_that_are apart | sed '1i Checks that could not be compared:'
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

# counted NUMBER NOUN
counted() { echo "$1 $2$([ "$1" = 1 ] || echo s)"; }

impact() {
	local id seen release=$DEBIAN_SUITE$UBUNTU_RELEASE
	[ ${#subjects[@]} != 0 ] || { echo "This update fixes none of the known faults."; return; }
	wrap '' "This updates ${names[before]}${release:+ in $release} to ${names[after]}, for $(counted ${#subjects[@]} fault)."
	for id in $(by_harm "${subjects[@]}"); do
		echo
		wrap ' * ' "$(symptom_of "$id")"
		[ -z "$(fault_header "$id" Who)" ] || { echo; wrap '   ' "Who meets it: $(fault_header "$id" Who)"; }
		echo
		wrap '   ' "Cause: $(fault_header "$id" Cause)"
		echo
		seen='was not seen'
		[ "$(verdict_of before "$id")" != present ] || seen='was reproduced'
		wrap '   ' "Versions: It $seen with ${names[before]}. The unpatched perf of Linux $(releases_with "$id") has it." \
			"$(fault_header "$id" Affects)"
	done
}

fix() {
	local patch role count marks=''
	count=$(wc -l <"$work/patches")
	[ "$count" != 0 ] || { echo "There is no patch to list."; return; }
	! grep -q 'prerequisite$' "$work/patches" || marks+=' A prerequisite is there because a later patch needs it.'
	! grep -q 'unrelated$' "$work/patches" || marks+=' An unrelated patch is part of the update, but these faults do not need it.'
	[ -z "$unexplained" ] || marks+=" The list is not complete, as ${names[after]} has fixes that it does not explain."
	wrap '' "The fix is $([ "$count" = 1 ] && echo 'this patch' || echo "these $count patches") of the perf-extents series$origin.$marks"
	echo
	while IFS=$'\t' read -r patch role; do
		echo " * $(subject_of "$patch")$([ "$role" = fix ] || echo " ($role)")"
	done <"$work/patches"
	echo
	diffstat
}

test_plan() {
	if [ ${#planned[@]} = 0 ]; then echo "There is none, as no fault was shown to be fixed."; else plan_text "${planned[@]}"; fi
}

# risks_of ID...: faults that share their patches share their risk.
risks_of() {
	local id symptoms risk
	for id; do printf '"%s"\t%s\n' "$(fault_header "$id" Symptom)" "$(fault_header "$id" Risk | paste -sd ' ')"; done |
		awk -F '\t' '{ if ($2 in said) said[$2] = said[$2] " and " $1; else { said[$2] = $1; risk[++n] = $2 } }
			END { for (i = 1; i <= n; i++) print said[risk[i]] "\t" risk[i] }' |
		while IFS=$'\t' read -r symptoms risk; do echo; wrap ' * ' "The fix for $symptoms: $risk"; done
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

# listed HEADING IDS: those faults by their symptoms, if there are any.
listed() {
	local id
	[ -n "$2" ] || return 0
	echo "$1:"
	for id in $2; do wrap ' * ' "$(symptom_of "$id")"; done
	echo
}

# The summary for a reader who does not know this project.
results() {
	listed 'Reproduced before the update, and gone after it' "$fixed"
	listed 'New after the update' "$broken"
	listed 'Claimed, but not shown to be fixed' "$unproved"
	listed 'Fixed, but the test plan does not show that' "$unplanned"
	listed 'Claimed, but none of the listed patches is for it' "$unexported"
	listed 'Fixed, but by none of the listed patches' "$unexplained"
	if [ -n "$only" ]; then
		wrap '' 'No other fault was tested, so nothing shows that the listed patches are the only change.'
	else
		wrap '' "The tests of $(counted "$(sed 1d "$work/after/verdicts" | wc -l)" 'known fault') of perf were run on both." \
			"The update leaves $(wc -w <<<"$remaining") of them, and $(wc -w <<<"$unknown") could not be tested."
	fi
	echo
	regressions
}

findings() {
	local side patch
	for side in before after; do
		echo "${side^}: ${packages[$side]:+${names[$side]}, with }${versions[$side]}"
		echo "  Build-id: ${build_ids[$side]}"
	done
	echo
	results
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

# The gravest symptom, for the subject of a mail.
title() {
	local more=$((${#subjects[@]} - 1))
	[ $more -ge 0 ] || { echo 'perf: Update'; return; }
	echo "perf: Fix: $(fault_header "$(by_harm "${subjects[@]}" | sed -n 1p)" Symptom)$([ $more = 0 ] || echo " (and $(counted $more 'more fault'))")"
}

# The mail that "make export FORMAT=ubuntu" has the replies to.
ubuntu_cover_letter() {
	echo "From: $(blank 'your name and address')"
	echo 'To: kernel-team@lists.ubuntu.com'
	echo "Subject: $(ubuntu_prefix 0 "$(wc -l <"$work/patches")") $(title)"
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

# Only an update of a release goes to the release team. The others are the maintainer's to upload.
is_for_release_team() { [[ $DEBIAN_SUITE != @(unstable|experimental) ]]; }

debian_envelope() {
	local source version
	read -r source version < <(debian_source)
	if ! is_for_release_team; then
		printf '%s\n' "From: $(blank 'your name and address')" "To: ${DEBIAN_BUG:-submit}@bugs.debian.org" "Subject: $(title)" ''
		version=${sources[before]:-$(blank 'the version that has the fault')}
		[ -n "$DEBIAN_BUG" ] || printf '%s\n' "Source: $source" "Version: ${version#"$source "}"
		printf '%s\n\n' 'Control: tags -1 + patch'
		return
	fi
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
}

debian_request() {
	local id
	debian_envelope
	warning '[ Other info ]'
	printf '[ Reason ]\n%s\n\n' "${section[impact]}"
	! is_for_release_team || printf 'The bug is %s.\n\n' "https://bugs.debian.org/${DEBIAN_BUG:-$(blank 'its number')}"
	printf '[ Impact ]\nWithout the update, users of perf still meet this:\n\n'
	for id in $(by_harm "${subjects[@]}"); do wrap ' * ' "$(symptom_of "$id")"; done
	printf '\n[ Tests ]\n%s\n\n' "${section[test_plan]}"
	printf '[ Risks ]\n%s\n\n' "${section[risks]}"
	! is_for_release_team || cat <<-END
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
