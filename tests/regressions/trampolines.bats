#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A BPF trampoline is announced as a whole page. It beats an older record, and stops at a module.

load ../lib/fault
load ../lib/module
load ../lib/each

@test "a trampoline names its samples over a program whose unload was lost" {
	expect_samples x86_64 kallsyms <<-END
		load ffffffffc0200040 200 bpf_prog_gone
		load ffffffffc0200000 1000 bpf_trampoline_7
		want ffffffffc0200010 bpf_trampoline_7 *
		want ffffffffc0200060 bpf_trampoline_7 *
	END
}

@test "a trampoline's page does not run over the next module, and leaves it whole when it goes" {
	expect_samples x86_64 kallsyms <<-END
		map ffffffffc0201000 ffffffffc0203000 [disk]
		sym ffffffffc0201000 t disk_open	[disk]
		sym ffffffffc0201f00 t disk_read	[disk]
		load ffffffffc0200e00 1000 bpf_trampoline_7
		want ffffffffc0200e10 bpf_trampoline_7 *
		want ffffffffc0201010 disk_open [disk]
		want ffffffffc0201f10 disk_read [disk]
		unload ffffffffc0200e00 1000 bpf_trampoline_7
		want ffffffffc0201010 disk_open [disk]
		want ffffffffc0201f10 disk_read [disk]
	END
}

# under_kcore NAME SIZE OFFSET: that code was recorded, and kallsyms has another program in its place.
under_kcore() {
	{
		core x86_64
		printf '%s\n' 'kcore ffffffff81000000 ffffffff81001000' 'kcore ffffffffc0000000 ffffffffc0400000' \
			"load ffffffffc0200000 $2 $1" $'sym ffffffffc0200000 t bpf_prog_later\t[bpf]' \
			$'sym ffffffffc0200080 t bpf_prog_next\t[bpf]' 'want ffffffff81000108 schedule *' \
			"want ffffffffc02000$3 $1 *"
	} >layout
	expect scores kcore "$PWD/layout"
}

# bats test_tags=proves:dont-name-a-recorded-bpf-program-from-kallsyms
@test "under kcore, a recorded program is not named after its successor" {
	under_kcore bpf_prog_recorded 200 90
}

# bats test_tags=proves:name-a-trampoline-by-its-record-under-kcore
@test "nor is a trampoline" {
	under_kcore bpf_trampoline_1 1000 10
}
