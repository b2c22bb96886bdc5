#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# That one module was reloaded after the recording says nothing of another.

load ../lib/fault
load ../lib/module
load ../lib/each

@test "a module that never moved keeps its names, with its freed init code listed below it" {
	expect_samples x86_64 kallsyms cache <<-END
		map ffffffffc0403000 ffffffffc040b000 [disk]
		map ffffffffc0500000 ffffffffc0502000 [net]
		sym ffffffffc0640000 t net_poll	[net]
		sym ffffffffc0640080 t net_send	[net]
		sym ffffffffc0403000 t disk_open	[disk]
		sym ffffffffc0403c00 t disk_read	[disk]
		sym ffffffffc0404800 t disk_write	[disk]
		sym ffffffffc0402000 T disk_init	[disk]
		want ffffffffc0403010 disk_open [disk]
		want ffffffffc0403c10 disk_read [disk]
		want ffffffffc0404810 disk_write [disk]
		want ffffffffc0500090 net_send|[unknown] [net]
	END
}

@test "a module that was loaded into another's old place does not name that one's samples" {
	expect_samples x86_64 kallsyms <<-END
		map ffffffffc0400000 ffffffffc0402000 [disk]
		map ffffffffc0500000 ffffffffc0502000 [net]
		sym ffffffffc0400000 t net_poll	[net]
		sym ffffffffc0400080 t net_send	[net]
		sym ffffffffc0600000 t disk_open	[disk]
		sym ffffffffc0600200 t disk_read	[disk]
		sym ffffffffc05ff000 T disk_init	[disk]
		want ffffffffc0400010 disk_open|[unknown] [disk]
		want ffffffffc0400210 disk_read|[unknown] [disk]
		want ffffffffc0500090 net_send|[unknown] [net]
	END
}

@test "on s390 without root, a module that never moved keeps its names behind its GOT" {
	expect_samples s390x kallsyms cache <<-END
		map 3ff80010000 3ff80014000 [disk]
		map 3ff80020000 3ff80026000 [tape]
		map 3ff80030000 3ff80033000 [net]
		sym 3ff80090148 t net_poll	[net]
		sym 3ff80090400 t net_send	[net]
		sym 3ff80010310 t disk_open	[disk]
		sym 3ff80010500 t disk_read	[disk]
		sym 3ff800215a0 t tape_wind	[tape]
		sym 3ff80022000 t tape_stop	[tape]
		want 3ff80010318 disk_open [disk]
		want 3ff80010508 disk_read [disk]
		want 3ff800215a8 tape_wind [tape]
		want 3ff80022008 tape_stop [tape]
		want 3ff80030408 net_send|[unknown] [net]
	END
}

@test "on s390, a module with no GOT, whose .text starts a page, is named from its .ko" {
	expect_samples s390x ko-alone ko <<-END
		map 3ff80010000 3ff80012000 /sum.ko
		map 3ff80020128 3ff80023000 [disk]
		elf [sum] 1 16 0 $OLD_ID
		section 1 6 0 40 c0 8 3ff80010000 .text
		section 7 2 0 100 24 4 0 .note.gnu.build-id
		elfsym 0 0 80 12 0 sum_bytes
		elfsym 0 80 40 2 0 sum_words
		want 3ff80010004 sum_bytes [sum]
		want 3ff80010084 sum_words [sum]
	END
}
