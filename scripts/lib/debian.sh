# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A private apt for other Debian suites and architectures. It checks signatures
# as the machine's own does, needs no root, and leaves the machine's set-up alone.

DEBIAN_KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg

# The Debian mirror that this machine uses; empty on any other system.
debian_mirror() {
	command -v apt-get >/dev/null && [ -r "$DEBIAN_KEYRING" ] || return 0
	# shellcheck disable=SC2016 # apt expands these
	apt-get indextargets --no-release-info --format '$(REPO_URI)' |
		awk '/\/debian\/?$/ && !found { print; found = 1 }'
}

# debian_open SUITE ARCH|source: point debian_apt at that index, and update it.
debian_open() {
	local suite=$1 arch=$2 type=deb mirror dir
	mirror=$(debian_mirror)
	[ -n "$mirror" ] || die "apt knows no Debian mirror on this machine"
	dir=$CACHE/apt/$suite-$arch
	[ "$arch" != source ] || type=deb-src arch=amd64
	mkdir -p "$dir/lists/partial" "$dir/cache/archives/partial"
	: >"$dir/status"
	echo "$type [arch=$arch signed-by=$DEBIAN_KEYRING] $mirror $suite main" >"$dir/sources.list"
	DEBIAN_OPTIONS=(
		-o "Dir::State=$dir" -o "Dir::State::status=$dir/status" -o "Dir::Cache=$dir/cache"
		-o "Dir::Etc::sourcelist=$dir/sources.list" -o Dir::Etc::sourceparts=-
		-o "APT::Architecture=$arch" -o "APT::Architectures=$arch"
		-o Acquire::Languages=none -o "APT::Sandbox::User=$(id -un)"
	)
	step "Reading Debian's index of $suite ($2)" apt-update \
		debian_apt get update --error-on=any || die "cannot read Debian's index of $suite"
}

# debian_apt get|cache ARGUMENTS...
debian_apt() { "apt-$1" "${DEBIAN_OPTIONS[@]}" "${@:2}"; }

# debian_deb PACKAGE: print the path of its .deb, which is downloaded once.
debian_deb() {
	local file dir=$CACHE/debs
	file=$(debian_apt get download --print-uris "$1" | cut -d' ' -f2) && [ -n "$file" ] || return
	if [ ! -f "$dir/$file" ]; then
		rm -rf "$dir/$file.part"
		mkdir -p "$dir/$file.part"
		(cd "$dir/$file.part" && step "Downloading $1" apt-download debian_apt get download "$1") || return
		mv "$dir/$file.part/$file" "$dir/$file"
		rmdir "$dir/$file.part"
	fi
	echo "$dir/$file"
}
