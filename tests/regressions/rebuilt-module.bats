#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A module that is rebuilt and reloaded after the recording must not give its samples other functions' names.
# Requires: x86-64 cc ld objdump readelf

load ../lib/fault
load ../lib/module
load ../lib/each

ELSEWHERE=ffffffffc0100000

two_builds() {
	OLD=$PWD/old.ko NEW=$PWD/new.ko
	compile "$OLD" "$OLD_ID" open read close cold_error
	compile "$NEW" "$NEW_ID" "${@:-added}" open read close cold_error
}

# Each of the four samples has its own name or none.
expect_no_wrong_name() { expect_each {open,read,close,cold_error}'|.unknown.'; }

# A message names the module, and is not repeated for each sample.
expect_warning() {
	show "perf script -F ip,sym $OPTIONS 2>&1 >/dev/null"
	expect prints drv
	expect same "$(grep drv <<<"$output" | sort | uniq -d)" ''
}

@test "the recorded .ko beats the new build's kallsyms, wherever that has the module" {
	two_builds
	for core_first in yes ''; do
		for base in "$MODULE_AT" $ELSEWHERE; do
			CORE_FIRST=$core_first record_module kallsyms "$OLD" "$(listed "$NEW" "$base")"
			cp "$OLD" drv.ko
			show "perf script -F ip,sym $OPTIONS"
			expect_each open read close cold_error
		done
	done
}

@test "so does its copy in the build-id cache, when the new build is installed over it" {
	two_builds
	CORE_FIRST=yes record_module kallsyms "$OLD" "$(listed "$NEW" "$MODULE_AT")"
	cp "$OLD" drv.ko
	perf buildid-cache --add drv.ko
	rm drv.ko
	cp "$NEW" drv.ko
	show "perf script -F ip,sym $OPTIONS"
	expect_each open read close cold_error
}

@test "the recorded .ko beats the new build's kcore" {
	two_builds
	CORE_FIRST=yes record_module kcore "$OLD" "$(listed "$NEW" "$MODULE_AT")" "module drv 4096 0 - Live 0x$MODULE_AT"
	cp "$OLD" drv.ko
	show "perf script -F ip,sym $OPTIONS"
	expect_each open read close cold_error
}

# bats test_tags=proves:dont-name-a-module-from-another-builds-kallsyms
@test "an old build is not named from a kallsyms that agrees with the new .ko" {
	two_builds
	for base in $ELSEWHERE "$MODULE_AT"; do
		CORE_FIRST=yes record_module kallsyms "$OLD" "$(listed "$NEW" "$base")"
		cp "$NEW" drv.ko
		touch kallsyms
		show "perf script -F ip,sym $OPTIONS"
		expect_no_wrong_name
		expect_warning
	done
}

@test "with no .ko, an old build is not named from a kallsyms whose functions overflow its map" {
	two_builds added_{1..100}
	CORE_FIRST=yes record_module kallsyms "$OLD" "$(listed "$NEW" $ELSEWHERE)"
	show "perf script -F ip,sym $OPTIONS"
	expect_no_wrong_name
	expect_warning
}

@test "a module that was rebuilt but not reloaded keeps its names from kallsyms" {
	two_builds
	CORE_FIRST=yes record_module kallsyms "$OLD" "$(listed "$OLD" "$MODULE_AT")"
	cp "$NEW" drv.ko
	show "perf script -F ip,sym $OPTIONS"
	expect_each open read close cold_error
}

# note BUILD-ID: the module's note in sysfs, for a copy of kallsyms in the folder "proc".
note() {
	mkdir -p proc sys/module/drv/notes
	cp kallsyms proc
	ld -r --build-id="0x$1" -o noted.ko "${OLD%/*}/drv.o"
	objcopy -O binary -j .note.gnu.build-id noted.ko sys/module/drv/notes/.note.gnu.build-id
}

@test "beside the live kallsyms, sysfs tells which build is loaded" {
	needs objcopy
	two_builds
	CORE_FIRST=yes record_module kallsyms "$OLD" "$(listed "$OLD" "$MODULE_AT")"
	note "$NEW_ID"
	show 'perf script -F ip,sym --kallsyms proc/kallsyms'
	expect_each '.unknown.'{,,,}
	note "$OLD_ID"
	show 'perf script -F ip,sym --kallsyms proc/kallsyms'
	expect_each open read close cold_error
}

# bats test_tags=proves:reject-a-ko-that-is-too-long-for-its-map
@test "without build-ids, a .ko that is too long for its map yields to kallsyms" {
	two_builds added_{1..100}
	RECORDED_ID=- CORE_FIRST=yes record_module kallsyms "$OLD" "$(listed "$OLD" "$MODULE_AT")"
	cp "$NEW" drv.ko
	show "perf script -F ip,sym $OPTIONS"
	expect_each open read close cold_error
}

# bats test_tags=proves:check-a-ko-without-a-build-id-against-kcore
@test "without build-ids, kcore beats a rebuilt .ko, whichever sample comes first" {
	two_builds
	for core_first in '' yes; do
		RECORDED_ID=- CORE_FIRST=$core_first record_module kcore "$OLD" "$(listed "$OLD" "$MODULE_AT")" \
			"module drv 4096 0 - Live 0x$MODULE_AT"
		cp "$NEW" drv.ko
		show "perf script -F ip,sym $OPTIONS"
		expect_each open read close cold_error
	done
}

@test "a kallsyms from before the rebuild names the module, although the new .ko has the same functions" {
	two_builds
	compile "$NEW" "$NEW_ID" open read close cold_error
	CORE_FIRST=yes record_module kallsyms "$OLD" "$(listed "$OLD" "$MODULE_AT")"
	cp "$NEW" drv.ko
	touch -d '1 hour ago' kallsyms
	show "perf script -F ip,sym $OPTIONS"
	expect_each open read close cold_error
}

@test "under kcore, a module's variable keeps its name beside the matching .ko" {
	two_builds
	CORE_FIRST=yes record_module kcore "$OLD" "$(listed "$OLD" "$MODULE_AT")" "module drv 4096 0 - Live 0x$MODULE_AT" \
		$'sym ffffffffc0000800 d counter\t[drv]' 'want ffffffffc0000800 counter *'
	cp "$OLD" drv.ko
	show "perf script -F ip,sym $OPTIONS"
	expect prints counter
}
