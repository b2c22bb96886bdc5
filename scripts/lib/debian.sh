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

# debian_use SUITE ARCH|source: point debian_apt at that index.
debian_use() {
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
}

# debian_open SUITE ARCH|source: the same, and update it.
debian_open() {
	debian_use "$@"
	step "Reading Debian's index of $1 ($2)" apt-update \
		debian_apt get update --error-on=any || die "cannot read Debian's index of $1"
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

# debian_unpack SUITE PACKAGE ROOT [ARCH]: the package, for amd64 by default, with the libraries and the Python that it depends on.
debian_unpack() {
	local suite=$1 package=$2 root=$3 arch=${4:-amd64} deb wanted
	rm -rf "$root"
	mkdir -p "$root/debs"
	debian_open "$suite" "$arch"
	deb=$(debian_deb "$package") || die "cannot download $package of $suite"
	dpkg-deb -x "$deb" "$root"
	debian_open "${suite%-backports}" "$arch"
	mapfile -t wanted < <(dpkg-deb -f "$deb" Depends | tr , '\n' | awk '$1 ~ /^lib/ || $1 == "python3" { print $1 }')
	debian_apt cache depends --recurse --no-{recommends,suggests,conflicts,breaks,replaces,enhances} "${wanted[@]}" |
		grep -E '^(lib|zlib|python3[0-9.]+-minimal)' >"$root/packages"
	mapfile -t wanted <"$root/packages"
	# One that the archive no longer serves need not be one that the program loads.
	(cd "$root/debs" && step "Downloading its libraries" apt-download debian_apt get download "${wanted[@]}") || :
	for deb in "$root"/debs/*.deb; do dpkg-deb -x "$deb" "$root"; done
	rm -r "$root/debs"
}

# debian_relocate PROGRAM ROOT: make it run on the libraries in ROOT.
debian_relocate() {
	"$TOP/scripts/deps" patchelf
	patchelf --set-interpreter "$(find "$2" -type f -regex '.*/ld-\(linux-x86-64.so.2\|[0-9.]*so\)' -print -quit)" \
		--force-rpath --set-rpath "$2/usr/lib/x86_64-linux-gnu:$2/lib/x86_64-linux-gnu" "$1"
}
