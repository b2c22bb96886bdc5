#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Since Linux 6.4 a module's map is too long, and other code can come and go within it. That code must not get the name of
# the module's last symbol, and a long last function must keep its name where the evidence allows. All inputs are reconstructed.

load ../lib/fault
load ../lib/module
load ../lib/each

# host PAGES LINE...: a module with a map that long, whose last function starts at 0x800.
host() {
	printf 'map ffffffffc0000000 %x [host]\n' $((0xffffffffc0000000 + $1 * 4096))
	printf '%s\n' $'sym ffffffffc0000000 t host_open\t[host]' $'sym ffffffffc0000800 t host_last\t[host]' "${@:2}" \
		'want ffffffffc0000810 host_last [host]'
}

# data ADDRESS: a variable of the module.
data() { printf 'sym %s d host_table\t[host]' "$1"; }

PASSING='want ffffffffc0003010 [unknown] *'
LONG='want ffffffffc0003010 host_last [host]'

# bats test_tags=ours
@test "without evidence, the last function has its own page and the next" {
	expect_case x86_64 kallsyms < <(host 64 'want ffffffffc0001fff host_last [host]' 'want ffffffffc0002000 [unknown] *')
}

# bats test_tags=ours
@test "it has no more if its data lies apart, whatever the release says" {
	local release
	for release in 5.14.0 6.12.0; do
		core x86_64 >layout
		host 64 "release $release" "$(data ffffffffc0400000)" 'module host 262144 0 - Live 0xffffffffc0000000' "$PASSING" >>layout
		expect scores kallsyms,kcore "$PWD/layout"
	done
}

# bats test_tags=ours
@test "nor on a new kernel whose data happens to lie in the map, and the last variable has no more either" {
	expect_case x86_64 kallsyms < <(host 64 'release 6.4.0' "$(data ffffffffc0010000)" "$PASSING" 'want ffffffffc0020000 [unknown] *')
}

# bats test_tags=ours
@test "code ends where the size leaves room only for the data, and so does freed init code" {
	expect_case x86_64 kallsyms < <(host 3 "$(data ffffffffc0400000)" "$(data ffffffffc0402000)" \
		$'sym ffffffffc0001000 T host_init\t[host]' 'want ffffffffc0001010 [unknown] *')
}

# bats test_tags=ours
@test "it also ends at a recorded module that was loaded anew behind it" {
	expect_case x86_64 kallsyms < <(host 64 'map ffffffffc0100000 ffffffffc0102000 [guest]' \
		$'sym ffffffffc0001000 T guest_open\t[guest]' $'sym ffffffffc0001100 t guest_read\t[guest]' \
		'want ffffffffc0001010 [unknown]|guest_open *')
}

@test "a long last function reaches the data behind it" {
	expect_samples x86_64 kallsyms < <(host 8 "$(data ffffffffc0005000)" "$LONG")
}

@test "before Linux 6.4 it reaches the end of the map" {
	expect_samples x86_64 kallsyms < <(host 8 'release 6.3.13' "$LONG")
}

@test "on a new kernel it reaches the guard page, if code and data fill the size" {
	expect_samples x86_64 kallsyms < <(host 6 'release 6.12.0' "$(data ffffffffc0005000)" "$(data ffffffffc0007000)" "$LONG")
}

# bats test_tags=ours
@test "beside kcore, a last line that is cut before its tag still ends the function before it" {
	{ core x86_64; host 1 'module host 4096 0 - Live 0xffffffffc0000000' 'want ffffffffc0000a10 [unknown] *'; } >layout
	stage --route kcore layout
	printf 'ffffffffc0000a00 t host_ex' >>kallsyms
	show "perf script -F ip,sym $OPTIONS 2>/dev/null"
	expect_each '.unknown.|host_ex' host_last
}
