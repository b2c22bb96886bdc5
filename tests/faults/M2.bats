#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A BPF program inside a module's map is [unknown], and unloading it removes the module
# Bases: 7.3 6.12 6.1 5.10
# Patch: lay-ksymbol-ranges-over-the-kernel-maps

load ../lib/fault

# bats test_tags=proves:lay-ksymbol-ranges-over-the-kernel-maps
@test "a BPF program within a map has its name, and leaves that map whole when it goes" {
	not scores kallsyms "$CASES/x86-bpf.case" >/dev/null && skip "K8 hides it"
	expect_names kallsyms bpf-inside-module-map bpf-struct-ops
}

# bats test_tags=ours
@test "so do trampolines" {
	expect_names kallsyms bpf-trampolines
}
