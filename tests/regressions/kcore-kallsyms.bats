#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What kallsyms names beside kcore: code without a record, within a module's overlong map. The inputs are reconstructed.

load ../lib/fault
load ../lib/module

# staged LINE...: the recording, with the kallsyms moved to "plain".
staged() {
	{
		core x86_64
		printf '%s\n' 'kcore ffffffff81000000 ffffffff81002000' 'kcore ffffffffc0000000 ffffffffc0010000' \
			'map ffffffffc0000000 ffffffffc0008000 [disk]' 'module disk 32768 0 - Live 0xffffffffc0000000' \
			$'sym ffffffffc0000000 t disk_read\t[disk]' $'sym ffffffffc0002000 t bpf_prog_unrecorded\t[bpf]' \
			$'sym ffffffffc0004000 t late_open\t[late]' $'sym ffffffffc0004400 t late_close\t[late]' "$@" \
			'want ffffffff81000108 schedule *' 'want ffffffffc0000010 disk_read *' \
			'want ffffffffc0002010 bpf_prog_unrecorded *' 'want ffffffffc0004200 late_open *'
	} >layout
	stage --route kcore layout
	mv kallsyms plain
}

expect_all_named() {
	show "$1 perf script -F ip,sym $OPTIONS | awk '{ print \$2 }' | xargs"
	expect same "$output" 'schedule disk_read bpf_prog_unrecorded late_open'
}

# bats test_tags=ours, proves:dont-parse-kallsyms-again-for-kcore
@test "a compressed kallsyms names all that the plain one does" {
	needs gzip xz
	staged
	for packer in cat gzip xz; do
		$packer <plain >kallsyms
		expect_all_named
	done
}

# bats test_tags=ours
@test "so does a pipe, as the file is read once" {
	staged
	ln -s /dev/fd/5 kallsyms
	expect_all_named 'exec 5< <(cat plain);'
}

# bats test_tags=ours
@test "the page that a trampoline claims does not hide the function that starts under its end" {
	staged 'load ffffffffc0003100 1000 bpf_trampoline_1'
	cp plain kallsyms
	expect_all_named
}
