# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# Recordings of modules that are compiled here, or written out as a case.

KERNEL_ID=00112233445566778899aabbccddeeff00112233
OLD_ID=1111111111111111111111111111111111111111
NEW_ID=2222222222222222222222222222222222222222
MODULE_AT=ffffffffc0000000

# core ARCH: the lines of a small core kernel. With CORE_FIRST, they include a sample in it.
core() {
	local top=ffffffff81
	[ "$1" = x86_64 ] || top=1
	printf '%s\n' "arch $1" "build-id $KERNEL_ID" "map ${top}000000 ${top}001000 [kernel.kallsyms]_text" \
		"sym ${top}000000 T _text" "sym ${top}000000 T _stext" "sym ${top}000100 T schedule" "sym ${top}001000 T _etext"
	[ -z "${CORE_FIRST:-}" ] || echo "want ${top}000108 schedule *"
}

# expect_case ARCH ROUTE...: expect the right names for the lines on standard input, with and without a core sample first.
expect_case() {
	local lines route CORE_FIRST
	lines=$(cat)
	for CORE_FIRST in yes ''; do
		for route in "${@:2}"; do
			[[ $CORE_FIRST && $route == ko-alone ]] && continue
			{ core "$1"; echo "$lines"; } >layout
			expect scores "$route" "$PWD/layout"
		done
	done
}

# compile FILE BUILD-ID FUNCTION...: an x86-64 module from drv.c, with the Nth function on line N. Each adds its own N.
# Those that are named cold_* lie in .text.unlikely.
compile() {
	local name n=0 section
	for name in "${@:3}"; do
		n=$((n + 1)) section=.text
		[[ $name != cold_* ]] || section=.text.unlikely
		echo "__attribute__((section(\"$section\"))) void $name(volatile int *p) { $(printf "p[%d] += $n; " {1..6})}"
	done >drv.c
	cc -g -O1 -fno-pic -fno-toplevel-reorder -fno-asynchronous-unwind-tables -falign-functions=16 -c drv.c
	ld -r --build-id="0x$2" -o "$1" drv.o
}

# placed FILE BASE: "address name" for each function, once the kernel has put .text at BASE and .text.unlikely after it.
placed() {
	local size value section name
	size=$(objdump -h "$1" | awk '$2 == ".text" { print $3 }')
	objdump -t "$1" | awk '$3 == "F" { print $1, $4, $6 }' | sort -k2,2 -k1,1 | while read -r value section name; do
		[ "$section" = .text ] || value=$(printf %x $((0x$value + (0x$size + 15) / 16 * 16)))
		printf '%x %s\n' $((0x$2 + 0x$value)) "$name"
	done
}

# listed FILE BASE: that module's lines of kallsyms, for a layout.
listed() { placed "$@" | awk '{ print "sym", $1, "t", $2 "\t[drv]" }'; }

# record_module ROUTE FILE LINE...: a recording in a new folder, with a sample at the start of each function of FILE.
# The module lay at MODULE_AT, and its path is drv.ko, which is left to the caller. The LINEs are the layout's too.
record_module() {
	local file id
	file=$(realpath -- "$2")
	id=$(readelf -n "$file" | awk '/Build ID/ { print $3 }')
	new_folder
	{
		printf '%s\n' "elf [drv] 1 3e 0 ${RECORDED_ID:-$id}" "${@:3}" | grep -v ^want
		core x86_64 | grep -v ^want
		printf 'map %s %x /drv.ko\n' $MODULE_AT $((0x$MODULE_AT + 0x1000))
		core x86_64 | grep ^want || :
		placed "$file" $MODULE_AT | sed 's/.*/want & */'
		printf '%s\n' "${@:3}" | grep ^want || :
	} >layout
	OPTIONS=$("$REPLAY" stage --route "$1" layout .)
}

# The names of the module's samples, in order, in what was last shown.
module_names() { awk '$1 ~ /^ffffffffc/ { print $2 }' <<<"$output" | xargs; }

# Put kallsyms, with kcore if there is one, where perf record --kcore and perf buildid-cache leave them.
cache_kallsyms() {
	local plain=".debug/[kernel.kallsyms]/$KERNEL_ID" kcore=".debug/[kernel.kcore]/$KERNEL_ID/2020010100000000"
	mkdir -p "$plain"
	cp kallsyms "$plain"
	[ -e kcore ] || return 0
	mkdir -p "$kcore"
	cp kallsyms kcore modules "$kcore"
}

# beside_stock COMMAND: show that line of shell with stock perf, whose output is left in "by_stock", and then with ours.
beside_stock() {
	mkdir -p "$PRIVATE/stock"
	ln -sf "$STOCK" "$PRIVATE/stock/perf"
	PATH=$PRIVATE/stock:$PATH show "$1"
	control "stock perf fails: $1" succeeded
	by_stock=$output
	show "$1"
	expect succeeded
}

# LOADED becomes the start of a command line for which the running kernel has drv.ko loaded at MODULE_AT.
# perf looks for a module that is not under /lib/modules by its name in brackets.
as_if_loaded() {
	preloadable fake-modules.so
	cp drv.ko '[drv]'
	echo "drv 4096 0 - Live 0x$MODULE_AT" >loaded
	LOADED="ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/fake-modules.so FAKE_MODULES=loaded"
}
