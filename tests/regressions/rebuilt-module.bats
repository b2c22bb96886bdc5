#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A module that is rebuilt and reloaded after the recording must not give its samples other functions' names.
# Requires: x86-64 cc ld objdump readelf

load ../lib/fault
load ../lib/module

ELSEWHERE=ffffffffc0100000

two_builds() {
	OLD=$PWD/old.ko NEW=$PWD/new.ko
	compile "$OLD" "$OLD_ID" open read close cold_error
	compile "$NEW" "$NEW_ID" "${@:-added}" open read close cold_error
}

# Each of the four samples has its own name or none.
no_wrong_name() { [[ $(module_names) =~ ^(open|.unknown.)\ (read|.unknown.)\ (close|.unknown.)\ (cold_error|.unknown.)$ ]]; }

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
			expect same "$(module_names)" 'open read close cold_error'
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
	expect same "$(module_names)" 'open read close cold_error'
}

@test "the recorded .ko beats the new build's kcore" {
	two_builds
	CORE_FIRST=yes record_module kcore "$OLD" "$(listed "$NEW" "$MODULE_AT")" "module drv 4096 0 - Live 0x$MODULE_AT"
	cp "$OLD" drv.ko
	show "perf script -F ip,sym $OPTIONS"
	expect same "$(module_names)" 'open read close cold_error'
}

@test "an old build is not named from a kallsyms that agrees with the new .ko" {
	two_builds
	for base in $ELSEWHERE "$MODULE_AT"; do
		CORE_FIRST=yes record_module kallsyms "$OLD" "$(listed "$NEW" "$base")"
		cp "$NEW" drv.ko
		show "perf script -F ip,sym $OPTIONS"
		expect no_wrong_name
		expect_warning
	done
}

@test "with no .ko, an old build is not named from a kallsyms whose functions overflow its map" {
	two_builds added_{1..100}
	CORE_FIRST=yes record_module kallsyms "$OLD" "$(listed "$NEW" $ELSEWHERE)"
	show "perf script -F ip,sym $OPTIONS"
	expect no_wrong_name
	expect_warning
}
