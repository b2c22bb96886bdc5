#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Samples in modules are [unknown] if they come before the first sample in the core kernel
# Harm: other
# Who: Anyone who profiles a module whose .ko file perf does not find.
# Cause: A module without a .ko gets its symbols from kallsyms, which perf reads only when it loads the core kernel. A
# Cause: module that was looked up before that already counts as loaded, and is passed over.
# Risk: perf report, script, top and annotate may now read kallsyms earlier, at the first sample in a module. A mistake
# Risk: would show as [unknown] for module samples, or as a hang or crash while the kernel's symbols load.
# Bases: all
# Patch: load-the-kernels-symbols-before-a-modules

load ../lib/fault

# bats test_tags=proves:load-the-kernels-symbols-before-a-modules
@test "a module sample may come first" {
	expect_names kallsyms module-sample-first
}

# bats test_tags=slow
@test "every function of s390x, armhf and amd64 resolves, core or module first" {
	replay --route kallsyms,modules-first "$LAYOUTS"/{s390x,armhf,amd64}-7.*.xz
}
