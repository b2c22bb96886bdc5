#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A BPF program inside a module's map is [unknown], and unloading it removes the module
# Bases: 7.3 6.12 6.1 5.10
# Patch: let-a-ksymbol-range-split-the-map-around-it

load ../lib/fault

# bats test_tags=proves:let-a-ksymbol-range-split-the-map-around-it
@test "a BPF program splits the map around it, and leaves it whole when it goes" {
	not scores kallsyms "$CASES/x86-bpf.case" >/dev/null && skip "K8 hides it"
	expect_names kallsyms bpf-inside-module-map bpf-struct-ops
}

# bats test_tags=ours
@test "so do trampolines" {
	expect_names kallsyms bpf-trampolines
}
