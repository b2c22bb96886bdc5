#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Every command that reads a module's map or file does at least what stock perf does, also under kcore.
# Requires: x86-64 cc ld objdump readelf addr2line
# shellcheck disable=SC2154 # set by the libraries

load ../lib/fault
load ../lib/module
load ../lib/each

# recording ROUTE [FUNCTION]: the module is still loaded, its .ko is at hand, and kallsyms is in the cache too.
recording() {
	local file=$PWD/drv.ko
	compile drv.ko "$OLD_ID" open read close "${@:2}"
	record_module "$1" "$file" "$(listed "$file" "$MODULE_AT")" "module drv 4096 0 - Live 0x$MODULE_AT"
	cp "$file" drv.ko
	cache_kallsyms
	printf '[addr2line]\nstyle = addr2line\n' >.perfconfig
}

# has_line FUNCTION NUMBER: in the file "lines".
has_line() { [[ $(<lines) == *" $1"$'\n'"  drv.c:$2"* ]]; }

# An older stock perf waits for ever for a module's line. A terminal tells that from a busy machine.
expect_source_lines() {
	: >lines
	tui bash -c 'exec perf script -F ip,sym,srcline >lines 2>&1'
	expect ends 5
	expect has_line open 1
	expect has_line read 2
	expect has_line close 3
}

# Run perf archive as built with stock perf, which is a script around the perf in PATH, and list what it packs.
ARCHIVE="PERF_BUILDID_DIR=\$PWD/.debug bash ${STOCK%/*}/perf-archive perf.data >/dev/null && tar tf perf.data.tar.bz2"

@test "source lines" {
	for route in kallsyms kcore; do
		recording $route
		expect_source_lines
	done
}

@test "perf buildid-list --with-hits" {
	for route in kallsyms kcore; do
		recording $route
		beside_stock 'perf buildid-list --with-hits'
		control "stock perf does not list the module" has "$by_stock" "$OLD_ID"
		expect prints "$OLD_ID $PWD/drv.ko"
	done
}

@test "perf archive" {
	needs tar bzip2
	[ -f "${STOCK%/*}/perf-archive" ] || skip "the script perf-archive is not beside this perf"
	for route in kallsyms kcore; do
		recording $route
		perf buildid-cache --add drv.ko
		beside_stock "$ARCHIVE"
		control "stock perf does not pack the module" has "$by_stock" "drv.ko/$OLD_ID/elf"
		expect prints "drv.ko/$OLD_ID/elf"
	done
}

@test "perf inject -b" {
	for route in kallsyms kcore; do
		RECORDED_ID=- recording $route cold_error
		beside_stock 'rm -f injected; perf inject -b -i perf.data -o injected && perf buildid-list -i injected'
		control "stock perf does not add the module's build-id" has "$by_stock" "$OLD_ID"
		expect prints "$OLD_ID $PWD/drv.ko"
		# Stock 5.10 cannot read what it writes here.
		"$STOCK" inject -b -i perf.data -o by-stock
		"$STOCK" script -F ip -i by-stock >/dev/null 2>&1 || continue
		show "perf script -F ip,sym -i injected $OPTIONS"
		expect_each open read close cold_error
	done
}

@test "perf annotate" {
	for route in kallsyms kcore; do
		recording $route
		beside_stock "perf annotate --stdio read | awk '\$1 == \"100.00\" || /add .*0x/'"
		control "stock perf does not show the function's code" has "$by_stock" "\$0x2,"
		expect same "$output" "$by_stock"
	done
}

@test "the .ko also gives lines and hits when a core sample has made perf read kcore" {
	CORE_FIRST=yes recording kcore
	expect_source_lines
	show 'perf buildid-list --with-hits'
	expect prints "$OLD_ID"
}

@test "perf kallsyms" {
	compile drv.ko "$OLD_ID" drv_open drv_read cold_error
	as_if_loaded
	while read -r address name; do
		beside_stock "$LOADED perf kallsyms $name"
		[[ $name == cold_* ]] || control "stock perf has another address" has "$by_stock" " 0x$address-"
		expect prints " 0x$address-"
	done < <(placed drv.ko "$MODULE_AT")
}

@test "perf probe finds functions, lines and places in a .ko" {
	compile drv.ko "$OLD_ID" drv_open drv_read cold_error
	for arguments in --funcs '--line drv_read' '--definition drv_read' '--definition cold_error'; do
		# Stock's --line overflows an int, at which UBSan stops.
		! is_sanitized || [[ $arguments != --line* ]] || continue
		beside_stock "perf probe -m \$PWD/drv.ko $arguments"
		expect matches 'drv_read|cold_error'
		expect same "$output" "$by_stock"
	done
}

@test "perf probe -l names the place of a probe in .text and in .text.unlikely" {
	compile drv.ko "$OLD_ID" drv_open drv_read cold_error
	as_if_loaded
	mkdir tracing
	touch tracing/uprobe_events
	for name in drv_read cold_error; do
		echo "p:probe/mine drv:$name+0" >tracing/kprobe_events
		beside_stock "$LOADED TRACEFS_PATH=\$PWD/tracing perf probe -l"
		expect matches "on ${name}[@ ]"
	done
}
