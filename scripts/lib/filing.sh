# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034
# What an export and the texts of sru both say for Debian and Ubuntu. It comes after catalogue.sh.

# releases_of debian|ubuntu: the code names from Linux 5.10 on, and any other that this machine's distro-info-data has.
releases_of() {
	case $1 in
	debian) echo bullseye bookworm trixie forky duke sid unstable experimental ;;
	ubuntu) echo focal hirsute impish jammy kinetic lunar mantic noble oracular plucky questing resolute ;;
	esac | tr ' ' '\n'
	[ ! -r "/usr/share/distro-info/$1.csv" ] || sed 1d "/usr/share/distro-info/$1.csv" | cut -d , -f 3
}

# A place that only the person who files can fill.
blank() { printf '<<FILL IN: %s>>' "$1"; }

# wrap PREFIX TEXT...: a paragraph. Its later lines are indented as far as PREFIX reaches.
wrap() {
	local text=${*:2}
	fold -sw $((75 - ${#1})) <<<"${text//$'\n'/ }" | PREFIX=$1 awk '
		BEGIN { prefix = ENVIRON["PREFIX"] }
		{ sub(/ +$/, ""); print prefix $0; gsub(/./, " ", prefix) }'
}

# read_filing BUGS RELEASE [debian|ubuntu]: set DEBIAN_BUG and UBUNTU_BUG to numbers, DEBIAN_SUITE and UBUNTU_RELEASE
# to names, or each to nothing. A bare number belongs to the release's distribution, or else to the one that is named.
read_filing() {
	local release=${2,,} distribution=${3:-} bugs bug
	DEBIAN_BUG='' UBUNTU_BUG='' DEBIAN_SUITE='' UBUNTU_RELEASE=''
	[[ $release != *[^a-z]* ]] || die "the release is a code name, such as bookworm or noble, not '$2'"
	if [ -z "$release" ]; then
		:
	elif grep -qxF "$release" <<<"$(releases_of debian)"; then
		DEBIAN_SUITE=${release/#sid/unstable} distribution=debian
	elif grep -qxF "$release" <<<"$(releases_of ubuntu)"; then
		UBUNTU_RELEASE=$release distribution=ubuntu
	else
		die "neither Debian nor Ubuntu has a release '$2'. Give a code name, such as bookworm, sid or noble; for a new one, update distro-info-data"
	fi
	read -r -a bugs <<<"${1//,/ }"
	for bug in "${bugs[@]}"; do
		if [[ $bug =~ ^(https?://)?bugs\.debian\.org/(cgi-bin/bugreport\.cgi\?bug=)?([0-9]+)/?(#.*)?$ ]]; then
			one_bug DEBIAN_BUG "${BASH_REMATCH[3]}"
		elif [[ $bug =~ ^(https?://)?(bugs\.)?launchpad\.net/(bugs|.*\+bug)/([0-9]+)/?$ ]]; then
			one_bug UBUNTU_BUG "${BASH_REMATCH[4]}"
		elif [[ ! $bug =~ ^#?[0-9]+$ ]]; then
			die "a bug is a number, or its address at bugs.debian.org or bugs.launchpad.net, not '$bug'"
		elif [ -n "$distribution" ]; then
			one_bug "${distribution^^}_BUG" "${bug#\#}"
		else
			die "bug $bug could be Debian's or Ubuntu's: give its address, or name the release"
		fi
	done
}

# one_bug VARIABLE NUMBER
one_bug() {
	[ -z "${!1}" ] || die "give one bug for each distribution, not ${!1} and $2"
	printf -v "$1" %s "$2"
}

bug_link() { echo "BugLink: https://bugs.launchpad.net/bugs/${UBUNTU_BUG:-$(blank 'the number of the bug')}"; }

# ubuntu_prefix NUMBER TOTAL
ubuntu_prefix() {
	local initial=${UBUNTU_RELEASE:0:1}
	initial=${initial^^}
	echo "[SRU][${initial:-$(blank "the release's initial")}][PATCH $1/$2]"
}

# subject_of FILE: without the prefixes of any export.
subject_of() { sed -nE '/^Subject: /{s/^Subject: (\[[^]]*\])* ?(UBUNTU: SAUCE: )?//p;q}' "$1"; }

# A symptom may begin with an option or a command, so it keeps its case.
symptom_of() { echo "$(fault_header "$1" Symptom)."; }

# changelog_items LIST ID...: the changes, for debian/changelog. LIST is a file of "PATCH <tab> ROLE".
changelog_items() {
	local closes=${DEBIAN_BUG:+ (Closes: #$DEBIAN_BUG)}${UBUNTU_BUG:+ (LP: #$UBUNTU_BUG)} id patch role
	if [ $# -gt 1 ]; then
		echo "  * perf: Fix $([ $# = 2 ] && echo 'this fault' || echo 'these faults')$closes:"
		for id in "${@:2}"; do wrap '    - ' "$(symptom_of "$id")"; done
		closes=''
	fi
	echo "  * perf: Add $([ "$(wc -l <"$1")" = 1 ] && echo 'this patch' || echo 'these patches') from perf-extents$closes:"
	while IFS=$'\t' read -r patch role; do
		wrap '    - ' "$(subject_of "$patch")$([ "$role" != prerequisite ] || echo ' (prerequisite)')"
	done <"$1"
}
