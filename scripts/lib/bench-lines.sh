# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The benchmark's parts on source lines and inlined frames.

LINE_BUILDS=$BUILD/line-builds

# spread NAME PROGRAM: NAME.data has 2,000 samples in it, and NAME.addresses lists them.
spread() { "$REPLAY" spread "$2" "$(realpath "$2")" "$1.data" >"$1.addresses"; }

frames_of() { echo "./${2:-patched} script -F ip,sym,srcline --inline -i $1.data"; }
symbolize() { echo "llvm-symbolizer --obj=$2 @$1.addresses"; }

bench_lines() {
	local name
	HOME=$OWN_HOME "$TOP/scripts/line-builds"
	table 'The lines and inlined frames of 2,000 addresses'
	for name in gcc clang rustc go; do
		spread "lines-$name" "$LINE_BUILDS/$name"
		compare peak_rss "$name, llvm-symbolizer" "$(symbolize "lines-$name" "$LINE_BUILDS/$name")" patched "$(frames_of "lines-$name")"
	done
}

# Stock perf finds the frames of a program only at a fixed address, and from gcc.
bench_stacks() {
	local command
	HOME=$OWN_HOME "$TOP/scripts/line-builds"
	if ! ./stock record -q -N -e cpu-clock:u -F 999 --call-graph dwarf -o stacks.data -- "$LINE_BUILDS/gcc-fixed"; then
		printf '\nDWARF stacks are left out: they could not be recorded.\n'
		return
	fi
	table "A real recording of C++ with --call-graph dwarf, $("$REPLAY" count stacks.data) samples"
	for command in script 'report --stdio' 'report --stdio --no-inline'; do
		ROUNDS=${ROUNDS:-5} compare peak_rss "perf $command, stock" "./stock $command -i stacks.data" patched "./patched $command -i stacks.data"
	done
}

# behind_units NAME COUNT: the same samples in a program that has that many other units before the sampled ones.
behind_units() {
	# shellcheck disable=SC2046 # one argument each
	c++ -o "$1" $(yes unsampled.o | head -n "$2") "$LINE_BUILDS"/gcc-{main,index}.o
	spread "$1" "$1"
}

bench_dwarf() {
	HOME=$OWN_HOME "$TOP/scripts/line-builds"
	{
		printf '#include <%s.h>\n' stdio stdlib pthread signal
		seq 100 | sed 's/.*/static int f&(int n) { return n * n + &; } __attribute__((used)) static int g&(int n) { return f&(n) ^ f&(~n); }/'
	} | cc -O2 -g -fno-eliminate-unused-debug-types -c -x c -o unsampled.o -
	# Without symbols they get no samples.
	objcopy --wildcard --strip-symbol='g*' unsampled.o
	behind_units some-units 100
	behind_units many-units 1700
	table 'Growth of patched perf with the DWARF that no sample hits'
	compare peak_rss "$(du -m --apparent-size some-units | cut -f1) MiB" "$(frames_of some-units)" \
		"$(du -m --apparent-size many-units | cut -f1) MiB" "$(frames_of many-units)" \
		'llvm-symbolizer on the larger' "$(symbolize many-units many-units)"
}
