# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# For the proofs of patches. In tests/full/proofs, $PERF is an unoptimized build of PREFIX_BUILD: before/NAME, after/NAME or last.

# expect_clean COMMAND: valgrind sees no bad access in it.
expect_clean() {
	needs valgrind
	echo 's/0x[0-9A-F]+: //; s/ \([^(]*\)$//; s/^==[0-9]+== +//p' >.sed
	show "valgrind -q --undef-value-errors=no $1 2>&1 >/dev/null | sed -nEf .sed | head -n 3"
	expect same "$output" ''
	show "$1 >/dev/null"
	control "the command fails: $1" succeeded
}

# expect_freed FUNCTION COMMAND: nothing that it allocates under that function is left at exit.
expect_freed() {
	needs valgrind
	# shellcheck disable=SC2016 # for awk
	echo '/ in loss record / { size = $2; gsub(",", "", size) } $4 == name { left += size; size = 0 }
		END { print left + 0, "bytes from " name "() are left at exit" }' >.awk
	show "valgrind --leak-check=full --show-leak-kinds=all $2 2>&1 >/dev/null | awk -v name=$1 -f .awk"
	expect matches '^0 '
	control "this perf has no function $1" grep -qw "$1" <(nm "$PERF")
	show "$2 >/dev/null"
	control "the command fails: $2" succeeded
}

# source_tree FOLDER: the source that $PERF was built from.
source_tree() {
	[ -z "${PREFIX_BUILD:-}" ] || { "$TOP/tests/full/prefix-tree" "$PREFIX_BUILD" "$1"; return; }
	needs_tree
	ln -s "$TREE" "$1"
}

# From now on, perf is a build with libLLVM, which it uses to disassemble.
with_llvm() {
	needs llvm-config
	PERF=$("$TOP/tests/full/prefix-tree" "$PREFIX_BUILD" --llvm)
	ln -sf "$PERF" "$PRIVATE/bin/perf"
	grep -qa libLLVM "$PERF" || skip "libLLVM's headers are not installed"
}
