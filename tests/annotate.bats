#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # bats sets stderr
# Annotation costs follow samples, never a symbol's size.

load lib/common
load lib/scenario

GIGABYTE=40000000 TERABYTE=10000000000

# In 1 GB of address space.
thrifty() { limited 1000000 "$PERF" "$@"; }

# same_at_any_size PERF-ARGUMENT...: the rows that it prints, which are left in "rows".
same_at_any_size() {
	local size
	for size in 1000 $GIGABYTE $TERABYTE; do
		SIZE=$size scenario huge
		thrifty "$@" >output
		rows output | sed -E 's/ +[0-9.]+ +\[ *[0-9.]+%\] *$//' | tr -s ' ' >"rows-$size"
		diff rows-1000 "rows-$size"
	done
	mv rows-1000 rows
}

@test "A2: --total-cycles keeps every block of a huge symbol" {
	same_at_any_size report --stdio --total-cycles
	# 0x60 samples with blocks of 5 and 7 cycles, and 0x20 with one of 2.
	# Without a source line, 5.10 prints a bare offset in hex.
	has "$(grep -E -- '-> +(huge\+64|40)]' rows)" ' 1.2K '
	same "$(wc -l <rows)" 3
}

@test "A2: diff -c cycles keeps every block of a huge symbol" {
	same_at_any_size diff -c cycles perf.data perf.data
	same "$(grep -c 'huge *$' rows)" 2
}

@test "A3: report -b -s symbol counts a huge symbol, and warns once that it has no IPC" {
	same_at_any_size report --stdio -b -s symbol -n
	# Three branches into it in each of 0x60 samples, and one in each of the other 0x30.
	has "$(<rows)" ' 336 [.] huge'
	run -0 --separate-stderr thrifty report --stdio -b -s symbol
	same "$(grep -c 'huge.* 1099511627776 bytes.*annotate.max_symbol_size' <<<"$stderr")" 1
}

@test "--mem-mode counts a huge symbol" {
	same_at_any_size report --stdio --mem-mode --no-branch-stack -n -s sym
	has "$(<rows)" ' 128 [.] huge'
}

@test "A1, A3: annotate names a huge symbol, its size and the key, and goes on" {
	SIZE=$TERABYTE scenario huge
	run -0 --separate-stderr thrifty annotate --stdio
	has "$stderr" $'annotate huge:\nIt is 1099511627776 bytes long, and annotate.max_symbol_size is 16777216'
	has "$output" '<small>:'
}

@test "A3: without the limit, annotate walks instructions and not bytes" {
	SIZE=$TERABYTE scenario huge
	printf '[annotate]\nmax_symbol_size = 0\n' >.perfconfig
	run -0 thrifty annotate --stdio -n -v huge
	same "$(awk '$2 == ":" && $1 > 0 { print $1, $3 }' <<<"$output" | xargs)" '96 3010: 32 3080:'
	thrifty annotate --stdio2 huge >/dev/null
}

@test "the limit takes a suffix, and a bad one is an error message" {
	scenario huge
	printf '[annotate]\nmax_symbol_size = 1k\n' >.perfconfig
	has "$("$PERF" annotate --stdio huge 2>&1)" 'is 4096 bytes long, and annotate.max_symbol_size is 1024'
	printf '[annotate]\nmax_symbol_size = lots\n' >.perfconfig
	has "$("$PERF" annotate --stdio small 2>&1)" "bad config value for 'annotate.max_symbol_size'"
}

@test "data types: a symbol over the limit is told" {
	[[ $("$PERF" annotate -h 2>&1) == *--data-type* ]] || skip "this base has no data types"
	scenario branches ko 'sample 1 cycles leaf+12 data=table'
	printf '[annotate]\nmax_symbol_size = 8\n' >.perfconfig
	has "$("$PERF" annotate --stdio --data-type -d work 2>&1)" 'annotate.max_symbol_size is 8'
}

# as_stock PERF-ARGUMENT...
as_stock() {
	"$STOCK" "$@" >stock.out 2>/dev/null || skip "stock perf fails on this"
	"$PERF" "$@" >ours.out
	[ "$(rows -c ours.out)" -gt 1 ]
	cmp <(grep -v '^# (' stock.out) <(grep -v '^# (' ours.out)
}

@test "on an ordinary recording, the output is stock's byte for byte" {
	scenario branches
	as_stock annotate --stdio -l -d work
	as_stock annotate --stdio2 -d work
	as_stock report --stdio -s symbol --kallsyms kallsyms
	as_stock report --stdio --total-cycles --kallsyms kallsyms
	as_stock diff -c cycles --cycles-hist --kallsyms kallsyms perf.data perf.data
}

@test "on real branch stacks, the output is stock's" {
	local file=${RECORDINGS:-}/perf.data.branch-4.14
	[ -f "$file" ] || skip "RECORDINGS has no perf.data.branch-4.14"
	as_stock report -f --stdio -b -s symbol --kallsyms /dev/null -i "$file"
}

@test "A4, A5, E3: perf test of annotation" {
	perf_test 'Annotation of a huge symbol'
}
