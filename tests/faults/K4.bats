#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: When perf uses /proc/kcore, samples in modules are shown as [kernel.kallsyms]
# Harm: names
# Who: Anyone who profiles modules where perf can read /proc/kcore, as root can.
# Cause: dso__load_kcore() replaces the modules' maps by kcore's ranges, which all belong to the kernel's DSO.
# Risk: perf report, script, top and annotate are reached where kcore is readable, which is mostly for root or after
# Risk: perf record --kcore, and so is the decoding of hardware traces. A mistake would show as [unknown] in a module,
# Risk: or as module code that cannot be annotated or decoded.
# Bases: all
# Patch: keep-the-module-maps-when-reading-from-kcore
# Patch: accept-kcore-where-a-modules-map-starts-at-its-text

load ../lib/fault

# The names would be right without kcore, too.
show_source() { show "perf script -v -F ip,sym $OPTIONS 2>&1 | grep -o 'Using .*/kcore for kernel'"; }

# bats test_tags=proves:keep-the-module-maps-when-reading-from-kcore
@test "module samples keep their module under kcore" {
	expect_names kcore ko-exit-text
	show_source
	control "this perf does not read the recording's kcore" succeeded
}

# bats test_tags=ours, proves:accept-kcore-where-a-modules-map-starts-at-its-text
@test "kcore is used where a module's map starts at its .text" {
	stage --route kcore "$CASES/s390-module.case"
	show_source
	expect succeeded
}

# bats test_tags=slow
@test "the captured kernels" {
	corpus --route kcore
	for layout in "$LAYOUTS"/{s390x,arm64}-7.*.xz; do
		stage --stride 1000 --route kcore "$layout"
		show_source
		expect succeeded
	done
}
