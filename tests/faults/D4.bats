#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: perf never finishes reading an endless kallsyms, such as /dev/zero
# Harm: other
# Who: Anyone who gives --kallsyms a device or a pipe that never ends.
# Cause: The parser reads to the end of the file, with no limit on its size or on that of a line.
# Risk: Every command that reads a kallsyms. A mistake would refuse a real one, and leave the kernel [unknown].
# Bases: all
# Patch: stop-reading-a-kallsyms-that-has-no-end
# Patch: name-the-limit-that-a-kallsyms-is-over

load ../lib/fault
load ../lib/kallsyms

# endless LIMIT COMMAND: what that command prints behind a clean kallsyms is refused, with that limit named.
endless() {
	CPU=20 show "perf script -F ip,sym --kallsyms <(cat kallsyms; $2 2>/dev/null)"
	expect same "$(grep -c "no kernel symbols: .*limit of .*$1" <<<"$output")" 1
	expect same "$(grep -c '\[unknown\]$' <<<"$output")" 5
}

# bats test_tags=proves:stop-reading-a-kallsyms-that-has-no-end
@test "--kallsyms /dev/zero ends" {
	clean
	CPU=5 show 'perf script -F ip,sym --kallsyms /dev/zero'
	expect not spun
	expect not crashed
}

# bats test_tags=ours, proves:name-the-limit-that-a-kallsyms-is-over
@test "one warning names the limit, and no name is taken from the part that was read" {
	clean
	endless '1 MiB' 'tr "\0" n </dev/zero'
	endless '5000000 lines' "yes ''"
	# shellcheck disable=SC2016 # for the inner shell
	endless '256 MiB' 'yes "$(printf "%9999s" -)"'
}

# bats test_tags=ours
@test "lines within the limit do not add up to one that is over it" {
	clean
	reads awk '{ printf "%1000000s\n", "-" } 1'
}
