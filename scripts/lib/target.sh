# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# From what the user named to a perf that runs here. It works in $work, and calls give_up if there is none.

# A wrapper lacks the text with which perf prints its version.
is_perf() { "$REPLAY" identify "$1" >/dev/null 2>&1 && grep -qaF 'perf version %s' -- "$1"; }

# runs WHAT COMMAND...: its output is left in "said". A crash or a hang ends the run.
runs() {
	local status=0
	said=$({
		ulimit -c 0
		HOME=$work DEBUGINFOD_URLS='' PERF_PAGER=cat PERF_CONFIG=/dev/null LSAN_OPTIONS=detect_leaks=0 \
			timeout -s KILL 20 "${@:2}"
	} 2>&1 </dev/null) || status=$?
	case $status in
	124 | 137) give_up "$target hangs$1" ;;
	13[2-9]) give_up "$target crashes$1" ;;
	esac
	return $status
}

# The checks would see only the wrapper. The dynamic loader tells which programs it starts.
unwrap() {
	local program found=() advice="name the perf binary that it runs, such as /usr/bin/perf_VERSION or /usr/lib/linux-tools/RELEASE/perf"
	runs '' env LD_SHOW_AUXV=1 "$binary" version ||
		give_up "$target does not run: $(grep -v '^AT_' <<<"$said" | grep -m 1 .). If it is a wrapper, $advice"
	grep -q '^perf version' <<<"$said" || give_up "$target is not perf"
	while read -r program; do
		! is_perf "$program" || found+=("$(realpath -- "$program")")
	done < <(sed -n 's/^AT_EXECFN: *//p' <<<"$said" | sort -u)
	[ ${#found[@]} = 1 ] || give_up "$target is a wrapper, and not perf itself; $advice"
	binary=${found[0]}
	echo "$target is a wrapper. Testing $binary, which it runs." >&2
}

# fetched SCRIPT WHAT: set "said" to what that script prints for the package, or give up with its error.
fetched() {
	local log=$work/fetch.log
	{ said=$({ "$SCRIPTS/$1" "$deb" "$work/package" 2>&1 >&4 | tee "$log" >&2; } 4>&1); } ||
		give_up "$2: $(sed -n 's/^error: //p' "$log" | tail -n 1)"
}

# This leaves "binary" empty if the package holds no perf.
unpack() {
	local file
	command -v dpkg-deb >/dev/null || give_up "dpkg-deb is not installed"
	rm -rf "$work/package"
	dpkg-deb -x "$deb" "$work/package" || give_up "cannot unpack $target"
	# shellcheck disable=SC2016 # dpkg-deb expands these
	package=$(dpkg-deb -W --showformat='${Package} ${Version} ${Architecture}' "$deb")
	binary=''
	while read -r file; do
		! is_perf "$file" || binary=${binary:-$file}
	done < <(find "$work/package" -type f \( -name perf -o -name 'perf_[0-9]*' \) | sort)
}

open_package() {
	unpack
	[ -z "$binary" ] || return 0
	fetched deb-dependency "$target holds no perf binary"
	deb=$said
	unpack
	[ -n "$binary" ] || give_up "$target holds no perf binary"
}

# The loader and the libraries of the package's own suite.
fetch_libraries() {
	fetched deb-libraries "cannot get the libraries of $target"
	# A search path cannot hold every name that the cache may have.
	ln -s "$said" "$work/root"
	loader=$(find "$work/root/" -type f -regextype posix-extended -regex '.*/ld(64|-linux[^/]*|-[0-9.]+)?\.so[.0-9]*' -print -quit)
	[ -n "$loader" ] || give_up "the libraries of $target hold no loader"
	libraries=$(find "$work/root/" -name 'lib*.so*' -printf '%h\n' | sort -u | paste -sd :)
}

# A script stands for perf. The tests that would see only that script, or only the emulator, say so.
emulate() {
	local qemu command
	qemu=$(command -v "qemu-$architecture" "qemu-$architecture-static" | head -n 1)
	[ -n "$qemu" ] || qemu=$("$SCRIPTS/deb-tool" qemu-user-static "qemu-$architecture-static") ||
		give_up "$target is for $architecture, and qemu-$architecture is not installed; Debian has it in qemu-user"
	command=("$qemu")
	if [ -n "$deb" ]; then
		fetch_libraries
		command+=("$loader" --library-path "$libraries")
	fi
	perf=$work/perf
	{ printf '#!/bin/bash\nexec%s "$@"\n' "$(printf ' %q' "${command[@]}" "$binary")" >"$perf" && chmod +x "$perf"; } ||
		give_up "cannot write in $work"
	export EXTENTS_EMULATOR=${qemu##*/}
}

# The copy stays a real program, so valgrind and the injector see perf itself.
relocate() {
	local patchelf
	fetch_libraries
	patchelf=$(command -v patchelf || "$SCRIPTS/deb-tool" patchelf) || give_up "patchelf is not installed"
	"$patchelf" --set-interpreter "$loader" --force-rpath --set-rpath "$libraries" "$binary" ||
		give_up "patchelf cannot set $target to run on its own libraries"
}

# find_target: set "perf" to what the tests run, and package, tested and build_id for the report.
find_target() {
	local own
	binary=$target deb=''
	[ -e "$target" ] || [[ $target == */* ]] || binary=$(command -v -- "$target") || :
	[ -f "$binary" ] || give_up "there is no file $target"
	binary=$(realpath -- "$binary")
	if [ "$(head -c 7 "$binary" | tr -d '\0')" = '!<arch>' ]; then
		deb=$binary
		open_package
	fi
	[ -x "$binary" ] || give_up "$target is not executable"
	is_perf "$binary" || unwrap
	perf=$binary tested=${binary#"$work/package"}
	read -r architecture build_id < <("$REPLAY" identify "$binary")
	read -r own _ < <("$REPLAY" identify "$REPLAY")
	if [ "$architecture" != "$own" ]; then
		# A 32-bit program may run on its 64-bit relative.
		if [[ $architecture/$own != @(i386/x86_64|arm/aarch64) ]] || ! runs '' "$perf" version; then emulate; fi
	elif [ -n "$deb" ] && ! runs '' env LD_BIND_NOW=1 "$perf" version; then
		relocate
	fi
	# Debian's linux-perf diverts /usr/bin/perf, and dpkg says so first.
	if [ -z "$deb" ] && own=$(dpkg-query -S "$binary" 2>/dev/null | grep -vE '^(local )?diversion '); then
		# shellcheck disable=SC2016 # dpkg-query expands these
		package=$(dpkg-query -W -f '${Package} ${Version} ${Architecture}' "${own%%: *}" 2>/dev/null)
	fi
}

# A perf that cannot do the simplest thing would seem to have every fault, or none. This sets "version".
check_target() {
	runs '' "$perf" version || give_up "$target does not run: ${said##*$'\n'}"
	version=$(grep -m 1 '^perf version' <<<"$said") || give_up "$target is not perf"
	said=$("$REPLAY" stage "$DATA/cases/s390-core.case" "$work/plain" 2>&1) || give_up "cannot write a recording: ${said#*: }"
	runs ' on a plain recording' "$perf" script -F ip,sym -i "$work/plain/perf.data" "$said"
	[[ $said == *' 101010 '* ]] || give_up "$target cannot read a plain recording${said:+: ${said%%$'\n'*}}"
	[[ $said == *' 101010 work'* ]] || export EXTENTS_MISNAMES=1
	[ -z "${EXTENTS_EMULATOR:-}" ] && "$REPLAY" events user >/dev/null || return 0
	runs ' in perf record' "$perf" record -N -B -m 1 -c 1000000 -e cpu-clock:u -o "$work/plain/own.data" true ||
		give_up "$target cannot record, although this machine allows it: $(grep -v '^Error:$' <<<"$said" | grep -m 1 .)"
}
