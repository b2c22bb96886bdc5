# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# A symbol whose stated size is huge.

GIGABYTE=40000000 TERABYTE=10000000000

# unbranched SIZE: the scenario "huge" without branch stacks.
unbranched() { SIZE=$1 EDIT='s/ branch=.*//' scenario huge; }

# perf in 1 GB of address space, and 20 s of processor time.
thrifty() { (is_sanitized || ulimit -v 1000000; ulimit -t 20; exec timeout -s KILL "$PATIENCE" "$PERF" "$@"); }

# same_at_any_size PERF-ARGUMENT...: the rows that it prints, which are left in "rows".
same_at_any_size() {
	local size first=''
	for size in 1000 $GIGABYTE $TERABYTE; do
		SIZE=$size scenario huge
		thrifty "$@" >output
		grep -vE '^(#|$)' output | sed -E 's/ +[0-9.]+ +\[ *[0-9.]+%\] *$//' | tr -s ' ' >rows
		diff "${first:=$PWD/rows}" rows
	done
}
