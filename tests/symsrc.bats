#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The sort key and the field symsrc, on reconstructed recordings, and what perf report says of samples without a name.
# Requires: symsrc

load lib/fault
load lib/jit
load lib/replaced

needs_symsrc() { needs_patch add-the-field-symsrc; }

# sources: the last word of each sample's line.
sources() {
	show "HOME=\$PWD perf script -F ip,symsrc ${OPTIONS:-} 2>/dev/null"
	SOURCES=$(awk 'NF { print $NF }' <<<"$output" | xargs)
}

# A library with an exported, a sizeless and two static functions, and the samples given. "whole" is a copy of it.
library() {
	needs x86-64 cc objcopy objdump
	cat >work.s <<-'END'
		.globl exported, sizeless
		.type exported, @function; exported: call elsewhere@PLT; .fill 59, 1, 0x90; .size exported, 64
		.type hidden, @function; hidden: .fill 64, 1, 0x90; .size hidden, 64
		.type framed, @function; framed: .cfi_startproc; .fill 64, 1, 0x90; .cfi_endproc; .size framed, 64
		.type sizeless, @function; sizeless: .fill 64, 1, 0x90
	END
	cc -shared -nostdlib -Wa,--noexecstack -Wl,--build-id -o work work.s
	cp work whole
	{ printf '%s\n' 'event cpu-clock 1 0' 'program work'; printf 'sample 1 cpu-clock %s\n' "$@"; } >scenario
	stage --scenario scenario "$SCENARIOS/kernel.case"
}

# bats test_tags=ours, proves:add-the-field-symsrc
@test "symsrc tells a file's tables apart, and says why a name is missing" {
	library exported+8 hidden+8 sizeless+8
	sources
	expect same "$SOURCES" 'symtab:stated symtab:stated symtab:inferred'

	objcopy --strip-all whole work
	sources
	expect same "$SOURCES" 'dynsym:stated unknown:gap dynsym:inferred'

	objcopy --only-keep-debug whole work.debug
	objcopy --strip-all --add-gnu-debuglink work.debug whole work
	sources
	expect same "$SOURCES" 'debug-file:stated debug-file:stated debug-file:inferred'

	objcopy --strip-all --keep-symbol hidden work.debug mini
	xz mini
	objcopy --strip-all --add-section .gnu_debugdata=mini.xz whole work
	sources
	expect same "$SOURCES" 'dynsym:stated debugdata:stated dynsym:inferred'

	echo 'This text is no program.' >work
	sources
	expect same "${SOURCES%% *}" unknown:bad-file
	rm work
	sources
	expect same "${SOURCES%% *}" unknown:no-file
}

# bats test_tags=ours
@test "symsrc tells a function without a name from a gap, and from a file without symbols" {
	library framed+8 hidden+8
	objcopy --strip-all whole work
	sources
	expect same "$SOURCES" 'unknown:unnamed unknown:gap'
	cc -static -nostdlib -s -Wa,--noexecstack -Wl,-e0,--defsym=elsewhere=0 -o work work.s
	sources
	expect same "${SOURCES#* }" unknown:no-symbols
}

# bats test_tags=ours, proves:add-the-sort-key-symsrc
@test "perf report sorts by symsrc, and shows it only when asked" {
	library exported+8 hidden+8 sizeless+8 do_syscall_64+8
	show "perf report --stdio --sort symsrc $OPTIONS"
	expect same "$(rows <<<"$output" | xargs)" '50.00% symtab:stated 25.00% kallsyms:inferred 25.00% symtab:inferred'
	show "perf report --stdio $OPTIONS && perf script $OPTIONS"
	expect succeeded
	expect not matches ':stated|:inferred'
}

# bats test_tags=ours
@test "symsrc names a PLT stub and each frame of a callchain" {
	local start stub
	library 'hidden+8 caller=exported+8'
	sources
	expect same "$SOURCES" 'symtab:stated symtab:stated'

	stub=$(objdump -d work | awk '/<elsewhere@plt>:/ { print $1 }')
	start=$(objdump -d work | awk '/<exported>:/ { print $1 }')
	new_folder
	# The offset wraps, as the stub lies before the function.
	library "exported+$(printf %x $((0x$stub - 0x$start)))"
	sources
	expect same "$SOURCES" plt:inferred
}

# bats test_tags=ours
@test "symsrc names a JIT map, and an address without a mapping" {
	jit_process //anon -- 10010 10200 90000
	echo '10000 100 run' >jit.map
	with_map 'perf script -F ip,symsrc'
	expect same "$(jit_names)" jit-map:stated,unknown:gap,unknown:no-map
	show 'perf script -F symsrc'
	expect failed
}

# bats test_tags=ours
@test "symsrc tells kallsyms from a .ko and from a BPF record" {
	stage --route ko "$CASES/ko-exit-text.case"
	sources
	expect same "$SOURCES" 'kallsyms:inferred ko:stated ko:stated'
	stage "$CASES/ko-exit-text.case"
	sources
	expect same "$SOURCES" 'kallsyms:inferred kallsyms:inferred kallsyms:inferred'
	stage "$CASES/x86-bpf.case"
	show "perf script -F ip,sym,symsrc $OPTIONS"
	expect matches_line 'bpf_prog_.* bpf:stated$'
}

# bats test_tags=ours
@test "symsrc says that a binary is another build" {
	needs cc recording
	two_builds sha1
	record -N bin/work
	mv new/work bin/work
	report_work --sort symsrc
	expect prints unknown:another-build
}

# bats test_tags=ours
@test "perf test checks symsrc, JIT maps and .ko.zst" {
	for name in 'Where a name came from' 'Names from a JIT map' kmod_path__parse; do
		expect perf_test "$name"
	done
}

# bats test_tags=proves:say-why-samples-have-no-name
@test "perf report says once which file leaves many samples without a name, and why" {
	needs_patch say-why-samples-have-no-name
	needs cc strip recording
	two_builds sha1
	record -N bin/work
	report_work
	expect not prints 'bin/work:'
	show 'strip bin/work'
	report_work
	expect same "$(grep -c '% of the samples have no name in .*bin/work: it is stripped' <<<"$output")" 1
	report_work --quiet
	expect not prints 'bin/work:'
	show 'rm bin/work'
	report_work
	expect matches_line 'bin/work: no file .* --symfs'
}

@test "the TUI says it too" {
	needs_patch say-why-samples-have-no-name
	needs cc recording tui
	two_builds sha1
	record -N bin/work
	show 'mv new/work bin/work'
	tui perf report
	expect see 'bin/work: the file has changed'
	press q
	expect within 30 ended
	expect see 'Supply the one that ran'
}
