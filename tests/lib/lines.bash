# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# Programs whose source lines are plain from their source. It comes after user.bash.

# Most of outer() is 64 bytes from line 1 of leaf.h, which line 2 of middle.h and line 3 of work.c call.
INLINED='leaf leaf.h:1 middle middle.h:2 outer work.c:3'

line_sources() {
	local inline='static inline __attribute__((always_inline)) void'
	needs libdw
	echo "$inline leaf(void) { __asm__ volatile(\".fill 64, 1, 0x90\"); }" >leaf.h
	printf '%s\n' '#include "leaf.h"' "$inline middle(void) { leaf(); }" >middle.h
	printf '%s\n' '#include "middle.h"' '__attribute__((noinline, used)) static void outer(void)' '{ middle(); }' \
		'void _start(void) { outer(); }' >work.c
}

# inlined OPTION...: build "work" from those sources, and sample outer() in a call chain.
inlined() {
	line_sources
	cc -O2 -g -nostdlib -Wl,--build-id -o work work.c "$@"
	sample_in work 'outer+20 caller=outer+21'
}

# show_frames: FRAMES becomes the functions and lines at each sampled address.
show_frames() {
	show 'perf script -F ip,sym,srcline --inline --max-stack 1'
	FRAMES=$(sed -E 's/^\s+[0-9a-f]+ //; s/ \(inlined\)//' <<<"$output" | xargs)
}

has_inlined_frames() { same "$FRAMES" "$INLINED"; }

# The older bases show inlined frames only in a stack that they have unwound themselves.
has_its_lines() { [ "$FRAMES" = 'outer leaf.h:1' ] || has_inlined_frames; }

# The lines that the last perf script has shown.
lines_are() { same "$(grep -oE '[a-z]+\.[chs]:[0-9]+' <<<"$output" | xargs)" "$*"; }
