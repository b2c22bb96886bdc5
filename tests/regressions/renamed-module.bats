#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A build-id record in a pipe gives a module a new name, and frees the old one. The pipe is reconstructed.

load ../lib/fault
load ../lib/old-pipe

# build_id PATH
build_id() {
	record_header 67 1 100
	bytes 4 -1 7 7 7 7 7 0
	padded 64 "$1"
}

@test "a module that already had a sample keeps its names" {
	local core=$((0xffffffff81000000)) module=$((0xffffffffc0000000))
	printf '%s\n' 'ffffffff81000000 T _text' 'ffffffff81000100 T work' 'ffffffff81001000 T _etext' \
		$'ffffffffc0000000 t net_poll\t[net]' $'ffffffffc0000200 t net_send\t[net]' >kallsyms
	{
		pipe_start
		kernel_map $core 0x1000 $core '[kernel.kallsyms]_text'
		kernel_map $module 0x1000 0 /missing/net.ko
		pipe_sample 1 $((core + 0x108))
		pipe_sample 1 $((module + 8))
		build_id /missing/net.ko
		pipe_sample 1 $((module + 0x208))
		pipe_sample 1 $((module + 16))
	} >pipe
	show 'perf script -i - -F ip,sym --kallsyms kallsyms <pipe >names'
	expect succeeded
	expect same "$(awk '{ print $2 }' names | xargs)" 'work net_poll net_send net_poll'
}
