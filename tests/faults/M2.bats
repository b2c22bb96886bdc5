#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: A BPF program inside a module's address range is [unknown], and unloading it makes perf forget the module
# Harm: other
# Who: Anyone who profiles BPF programs that the kernel has placed within a module's recorded map.
# Cause: perf takes any map at a BPF program's address for the program's own. It puts the symbol at that map's start,
# Cause: and removes that map when the program is unloaded.
# Risk: The search for a kernel address changes in perf report, script, top and annotate. A mistake would show as
# Risk: [unknown] for a BPF program or trampoline, or as its name on a module's samples.
# Bases: all
# Patch: lay-ksymbol-ranges-over-the-kernel-maps
# Patch: name-a-trampoline-by-its-record-under-kcore

load ../lib/fault

# bats test_tags=proves:lay-ksymbol-ranges-over-the-kernel-maps
@test "a BPF program within a map has its name, and leaves that map whole when it goes" {
	not scores kallsyms "$CASES/x86-bpf.case" >/dev/null && untestable "K8 hides it"
	expect_names kallsyms bpf-inside-module-map bpf-struct-ops
}

# bats test_tags=ours
@test "so do trampolines" {
	expect_names kallsyms bpf-trampolines
}
