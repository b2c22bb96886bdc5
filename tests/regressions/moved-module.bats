#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A module that kallsyms has elsewhere gets names from it only if it is shown to be the same build. All inputs are reconstructed.

load ../lib/fault
load ../lib/module
load ../lib/each

RECORDED=$((0xffffffffc0100000))

# at OFFSET TYPE NAME: a line of [drv], that far from where it was recorded.
at() { printf 'sym %x %s %s\t[drv]\n' $((RECORDED + $1)) "$2" "$3"; }

# recorded PADDING: the map, and a sample in each of the two functions that it then had, which must have no name.
recorded() {
	printf 'map %x %x [drv]\n' $RECORDED $((RECORDED + 0x8000))
	printf 'want %x [unknown] [drv]\n' $((RECORDED + $1 + 4)) $((RECORDED + $1 + 0x1104))
}

# rebuilt OFFSET TYPE: a build with a new function in front.
rebuilt() { at "$1" "$2" added; at $(($1 + 0x880)) "$2" drv_read; at $(($1 + 0x1040)) "$2" drv_poll; at $(($1 + 0x2200)) "$2" drv_write; }

# bats test_tags=ours, proves:name-modules-with-kallsyms-from-another-boot
@test "a module that has moved, far or by a page, has no names" {
	local move offset padding type
	for move in '0x40000 0 t' '0x1000 0 T' '0x1000 8 t' '-0x1000 0 t' '-0x1000 8 T'; do
		read -r offset padding type <<<"$move"
		{ core x86_64; rebuilt $((offset + padding)) "$type"; recorded "$padding"; } >layout
		expect scores kallsyms "$PWD/layout"
	done
}

# bats test_tags=ours
@test "nor has one whose freed init code is listed in its old place" {
	expect_case x86_64 kallsyms < <(rebuilt 0x40000 t; at 0 T drv_init; recorded 0)
}

# bats test_tags=ours
@test "one message says so, although /proc/modules has the recorded size" {
	{ core x86_64; rebuilt 0x40000 t; recorded 0; } >layout
	stage layout
	printf 'drv 32768 0 - Live 0x%x\n' $((RECORDED + 0x40000)) >modules
	show "perf script -F ip,sym $OPTIONS 2>messages"
	expect_each '.unknown.'{,}
	expect same "$(grep -c '^.drv. was loaded anew.* may be another build' messages)" 1
}

# bats test_tags=ours
@test "a module in its old place has no names if /proc/modules gives it another size" {
	{ core x86_64; rebuilt 0 t; recorded 0; printf 'module drv 36864 0 - Live 0x%x\n' $RECORDED; } >layout
	expect scores kcore "$PWD/layout"
}

@test "a map that was trimmed at a module without a record is no other size" {
	{
		core x86_64
		at 0 t drv_read
		printf '%s\n' $'sym ffffffffc0102000 t next_open\t[next]' 'module drv 32768 0 - Live 0xffffffffc0100000' \
			'map ffffffffc0100000 ffffffffc0102000 [drv]' 'want ffffffffc0100010 drv_read *'
	} >layout
	expect scores kcore "$PWD/layout"
}

@test "a module in its place keeps its names, with init code just below it" {
	local type
	for type in T t; do
		expect_samples x86_64 kallsyms <<-END
			$(at 8 t drv_read; at 0x1100 t drv_write; at -0x2ff8 $type init_module; at -0x2f00 $type drv_setup)
			map ffffffffc0100000 ffffffffc0108000 [drv]
			want ffffffffc010000c drv_read [drv]
			want ffffffffc0101104 drv_write [drv]
		END
	done
}

# loaded FILE: a copy of /proc and /sys in which that build lies elsewhere.
loaded() {
	mkdir -p proc sys/module/drv/notes
	cp kallsyms proc
	echo 'drv 4096 0 - Live 0xffffffffc0100000' >proc/modules
	objcopy -O binary -j .note.gnu.build-id "$1" sys/module/drv/notes/.note.gnu.build-id
}

# bats test_tags=ours
@test "the recorded build-id in sysfs names a module that has moved, without a word" {
	needs x86-64 cc ld objdump objcopy readelf
	local old=$PWD/old.ko new=$PWD/new.ko
	compile "$old" "$OLD_ID" open read
	compile "$new" "$NEW_ID" open read
	record_module kallsyms "$old" "$(listed "$old" ffffffffc0100000)"
	loaded "$old"
	show 'perf script -F ip,sym --kallsyms proc/kallsyms 2>messages'
	expect_each open read
	expect not grep drv messages
	loaded "$new"
	show 'perf script -F ip,sym --kallsyms proc/kallsyms'
	expect_each '.unknown.'{,}
}

# bats test_tags=ours
@test "a build-id that perf only read from today's file vouches for nothing" {
	needs x86-64 cc ld objdump objcopy readelf
	local old=$PWD/old.ko new=$PWD/new.ko
	compile "$old" "$OLD_ID" open read
	compile "$new" "$NEW_ID" added_{1..100} open read
	RECORDED_ID=- record_module kallsyms "$old" "$(listed "$new" ffffffffc0100000 | head -n 4)"
	cp "$new" drv.ko
	loaded "$new"
	show 'perf script -F ip,sym --kallsyms proc/kallsyms'
	expect_each '.unknown.'{,}
}
