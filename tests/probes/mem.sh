# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Probes of perf mem on hybrid x86.

# It checks each access, and makes CPUID say Intel.
checker() {
	if is_sanitized; then CHECKER=''; return; fi
	needs valgrind
	CHECKER='valgrind -q --undef-value-errors=no --error-exitcode=99 '
	$CHECKER perf version >/dev/null 2>&1 || untestable "valgrind cannot run this perf"
}

fake_machine() {
	[ "$(uname -m)" = x86_64 ] || untestable "these are the PMUs of x86"
	fake_sysfs "$DATA/topologies/$1.topology"
	unset SYSFS_PATH
	checker
}

H1() {
	scenario hybrid 's/mem-loads-aux/event=0x3,umask=0x82/; s/init_task/jiffies/'
	show "perf report --mem-mode --stdio -s sym $OPTIONS" && [[ $OUT == *vfs_read* ]]
}

H2() {
	fake_machine hybrid
	[[ $(SYSFS_PATH=$PWD/sys $CHECKER perf mem record -v --dry-run true 2>&1) == *cpu_atom/mem-loads* ]] ||
		untestable "this perf knows no hybrid machines"
	fake_machine bare-atom
	LIMIT=30 show "SYSFS_PATH=\$PWD/sys ${CHECKER}perf mem record -v --dry-run true" &&
		[[ $OUT == *'calling: '*cpu_core/mem-loads* && $OUT != *cpu_atom/mem-* ]]
}

H3() {
	local flags='-p --data-page-size'
	fake_machine one-core
	[[ $(perf mem -h 2>&1) == *--data-page-size* ]] || flags=-p
	# 5.10 overwrites only the final NULL, and then reads past it to print the arguments for -v.
	LIMIT=30 show "SYSFS_PATH=\$PWD/sys ${CHECKER}perf mem $flags record -v --all-user --all-kernel true"
	[[ $OUT == *'cannot be used with'* || $OUT == *'Invalid '@(read|write)* || $OUT == *AddressSanitizer* ]] ||
		untestable "this perf does not get as far as recording on a fake machine"
	[[ $OUT != *'Invalid '@(read|write)* && $OUT != *AddressSanitizer* ]]
}

H4() {
	checker
	scenario hybrid 's/init_task/jiffies/; /cpu_core.mem-stores/d'
	LIMIT=30 show "${CHECKER}perf evlist"
}
