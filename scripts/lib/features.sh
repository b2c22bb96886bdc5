# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# What makes the build in $out a perf to ship: the rows of scripts/features, and the files that perf does not install itself.

# The rows that this kernel's perf can have.
features() {
	local what sign rest
	while IFS=$'\t' read -r what sign rest; do
		[[ $sign != /* ]] && ! grep -qw -- "-D$sign" "$TOP/linux/tools/perf/Makefile.config" || printf '%s\t%s\t%s\n' "$what" "$sign" "$rest"
	done < <(grep -v '^#' "$TOP/scripts/features")
}

# compiles TEST [ARGUMENT...]: one of perf's own tests for a library.
compiles() { gcc -w -o /dev/null "$TOP/linux/tools/build/feature/test-$1.c" "${@:2}" 2>/dev/null; }

# Linux 6.1 takes the types for its BPF programs from the running kernel.
lacks_btf() { [[ $BASE = 6.1 && ! -r /sys/kernel/btf/vmlinux ]]; }

# Install the packages that can be had, and set "flags" and "missing".
choose_features() {
	local what sign switch packages wanted=() perl
	flags=(WERROR=0 NO_SHELLCHECK=1)
	[ -z "${NO_LIBBPF:-}" ] || NO_BPF_SKEL=1
	while IFS=$'\t' read -r what sign switch packages; do
		if [[ $packages == :* || ${!switch:-} ]]; then flags+=("$switch=1"); else read -r -a packages <<<"$packages" && wanted+=("${packages[@]}"); fi
	done < <(features)
	missing=$("$TOP/scripts/deps" --optional "${wanted[@]}")

	# perf looks for most libraries itself. It must be asked for these, and then stops if one is not there.
	[ -n "${NO_LIBUNWIND:-}" ] || flags+=(LIBUNWIND=1)
	[ -n "${NO_LIBPFM4:-}" ] || flags+=(LIBPFM4=1)
	[ -n "${NO_GTK2:-}" ] || ! pkg-config --exists gtk+-2.0 || flags+=(GTK2=1)
	[ -n "${NO_CORESIGHT:-}" ] || ! compiles libopencsd -lopencsd_c_api -lopencsd || flags+=(CORESIGHT=1)
	read -r -d '' -a perl < <(perl -MExtUtils::Embed -e ccopts -e ldopts 2>/dev/null) || :
	if [ -z "${NO_LIBPERL:-}" ] && compiles libperl "${perl[@]}"; then flags+=(LIBPERL=1); else flags+=(NO_LIBPERL=1); fi
	if [ "$BASE" != 6.1 ]; then
		[ -z "${NO_BPF_SKEL:-}" ] || flags+=(BUILD_BPF_SKEL=0)
	elif [ -z "${NO_BPF_SKEL:-}" ] && ! lacks_btf && hash clang llvm-strip 2>/dev/null; then
		# The types of newer kernels have anonymous members with a tag.
		flags+=(BUILD_BPF_SKEL=1 'CLANG=clang -fms-extensions -Wno-microsoft-anon-tag')
	fi
	[ -n "${NO_MAN:-}" ] || ! hash asciidoctor 2>/dev/null || flags+=(USE_ASCIIDOCTOR=1 "KBUILD_BUILD_TIMESTAMP=@${SOURCE_DATE_EPOCH:-$EPOCHSECONDS}" man)
	# The first Python in PATH may be a private one, which other users cannot load.
	[[ ${PYTHON:-} || ! -x /usr/bin/python3-config ]] || flags+=("PYTHON=${PYTHON:=/usr/bin/python3}")
}

# stage_extras FOLDER PREFIX: perf's own rules for these do not keep to a prefix, or cannot take a space in it.
stage_extras() {
	local modules
	install -D -m 644 "$out/src/tools/perf/perf-completion.sh" "$1$2/share/bash-completion/completions/perf"
	[[ " ${flags[*]} " != *' man '* ]] || find "$out" -maxdepth 2 -name 'perf*.1' -exec install -D -m 644 -t "$1$2/share/man/man1" {} +
	if was_compiled_with HAVE_LIBPYTHON_SUPPORT && [ -d "$out/python" ]; then
		modules=$("${PYTHON:-python3}" -I -m site | awk -F "'" -v lib="${2%/}/lib" 'index($2, lib) == 1 && /^ .*-packages/ && !n++ { print $2 }')
		find "$out/python" \( -name 'perf*.so' -o -name perf.pyi \) -exec install -D -m 644 -t "$1${modules:-$2/lib/python3/dist-packages}" {} +
	fi
}

was_compiled_with() { grep -qw -- "-D$1" "$out/.builtin-version.o.cmd"; }

# left_out FOLDER: "WHAT: WHY" for each feature that the perf staged there lacks.
left_out() {
	local what sign switch packages lacking
	while IFS=$'\t' read -r what sign switch packages; do
		if [[ $sign == /* ]]; then [ -z "$(find "$1" -name "${sign#/}")" ]; else ! was_compiled_with "$sign"; fi || continue
		lacking=$(tr ' ' '\n' <<<"$packages" | { grep -xF -- "$missing" || :; } | xargs)
		if [[ $packages == :* ]]; then
			echo "$what: ${packages#:}."
		elif [ -n "${!switch:-}" ]; then
			echo "$what: $switch is set."
		elif [ -n "$lacking" ]; then
			echo "$what: it needs $lacking, which could not be installed."
		elif [ "$sign" = HAVE_BPF_SKEL ] && lacks_btf; then
			echo "$what: Linux $BASE builds them from /sys/kernel/btf/vmlinux, which this machine lacks."
		else
			echo "$what: perf's build found no $packages, or the like, that Linux $BASE can use."
		fi
	done < <(features)
}
