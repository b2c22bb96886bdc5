#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Module samples before the first core sample are [unknown]
# Bases: 7.3 6.12 6.1 5.10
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
