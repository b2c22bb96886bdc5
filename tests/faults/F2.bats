#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: C functions such as f, Pi and RC4_init are shown as float, int* and init
# Harm: names
# Who: Anyone who profiles C functions whose names look like mangled ones.
# Cause: The C++ library's demangler also takes the encoding of a type, and the Rust demangler a name without its underscore.
# Risk: Each command that shows the names of user space is reached. A mistake would leave C++ or Rust names mangled.
# Affects: C++ since commit 3b4e4efe88f6, in a perf without libbfd and libiberty, and Rust since commit e20848c317b5.
# Bases: >6.1
# Requires: x86-64 cc
# Patch: dont-demangle-a-c-name-as-a-type
# Patch: dont-demangle-a-c-name-as-rust

# The recordings are reconstructed.
load ../lib/fault
load ../lib/user

# show_functions NAME...: a sample in each.
show_functions() {
	local name
	for name; do function_of "$name" "$(code 16)"; done | link_asm lib.so -shared
	sample_in lib.so "$@"
	show 'perf script -F ip,sym'
}

# bats test_tags=proves:dont-demangle-a-c-name-as-a-type
@test "a name that is also the encoding of a C++ type stays" {
	show_functions f g Pi Ss _ZN5space5valueE
	expect names_are f g Pi Ss space::value
}

# bats test_tags=proves:dont-demangle-a-c-name-as-rust
@test "a name that only lacks the underscore of a Rust name stays" {
	show_functions RC4_init ZN3fooE _ZN5crate3run17h0123456789abcdefE
	expect matches ' RC4_init.* ZN3fooE.* crate::run'
}
