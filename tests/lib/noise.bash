# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# Live recordings of tests/scenarios/noise.c, whose number of samples is known beforehand.

# The start of a command line that samples each page fault. Its ring holds 160 pages' samples with their stacks, so none
# is lost however late perf reads it.
FAULTS_OF='perf record -N --no-bpf-event -e page-faults:u -c 1 -d -m 512'
STACKS='--call-graph dwarf'
# What goes before the path of a library that is to be loaded into the command behind it.
# shellcheck disable=SC2016 # for the inner shell
PRELOAD='ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD='

needs_aio() { has_option record --aio || moot "this perf has no --aio"; }

# locks_ring OPTION...: skip unless this machine lets a user lock that much memory.
locks_ring() {
	reference record -N -e page-faults:u "$@" -o "$PRIVATE/trial.data" true >/dev/null 2>&1 ||
		skip "this machine allows no perf record $*"
}

# Builds ./noise, and makes sure that a plain recording has one sample for each of its pages.
needs_noise() {
	needs recording cc
	cc -O1 -o noise "$SCENARIOS/noise.c"
	record_noise '' 10
	succeeded || locks_ring -m 512
	control "a plain recording lacks samples" has_pages 10
}

# record_noise OPTIONS PAGES [FILES [PAUSE]], pipe_noise OPTIONS PAGES: into perf.data, or its switched files.
record_noise() { rm -rf perf.data*; CPU=10 show "$FAULTS_OF $1 -o perf.data ./noise ${*:2}"; }
pipe_noise() { rm -rf perf.data*; CPU=10 show "set -o pipefail; $FAULTS_OF $1 -o - ./noise $2 | cat >perf.data"; }

# pages_read_by PERF: it reads each file without an error. The output's last line is how many of the pages have a sample.
pages_read_by() {
	show "set -eo pipefail; for file in perf.data*; do '$1' script -i \$file -G -F addr; done | sort -u | grep -cE '^ +5[1-9a-f][0-9a-f]{3}000 *$'"
}

# has_pages PAGES [PERF]
has_pages() { pages_read_by "${2:-perf}" && succeeded && same "${output##*$'\n'}" "$1"; }

# expect_pages PAGES: the recording has succeeded, and this perf finds them all.
expect_pages() {
	expect succeeded
	pages_read_by perf
	expect succeeded
	expect same "${output##*$'\n'}" "$1"
}
