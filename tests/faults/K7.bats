#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Looking up a kernel symbol by name prints a needless warning for each map without symbols
# Harm: other
# Who: Anyone who looks up a kernel symbol by name, as perf kallsyms does.
# Cause: A search by name loads every map first, and maps__load_maps() warns about each that has no file, although that
# Cause: is normal.
# Affects: It came with commit 75a4888b7029 ("perf maps: Add maps__mutate_mapping").
# Risk: Only a message changes, in the commands that search the kernel's maps by name, such as perf kallsyms. A map
# Risk: that really fails to load is now told of only with -v.
# Bases: >6.12
# Requires: kernel-symbols
# Patch: dont-warn-about-each-map-that-has-no-symbols

load ../lib/fault

# bats test_tags=proves:dont-warn-about-each-map-that-has-no-symbols
@test "a search by name passes a module without symbols in silence" {
	preloadable fake-modules.so
	search="$(! is_sanitized || echo 'ASAN_OPTIONS=verify_asan_link_order=0 ')LD_PRELOAD=./fake-modules.so"
	search+=' FAKE_MODULES=modules FAKE_MODULES_MARK=opened perf kallsyms no_such_symbol'
	show ": >modules; $search"
	control "perf kallsyms cannot search this machine's symbols" prints no_such_symbol
	control "this perf does not read /proc/modules in a way that can be faked" test -e opened
	without=$output
	show "echo 'bare 4096 0 - Live 0xffffffffff000000' >modules; $search"
	expect same "$output" "$without"
}
