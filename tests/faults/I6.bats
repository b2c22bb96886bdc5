#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: One sampled file that is gone keeps the others out of the build-id cache
# Harm: other
# Who: Anyone who records while a sampled program is deleted, as in a build.
# Cause: The walk over the sampled files stops at the first that cannot be added.
# Risk: The patch reaches the end of perf record. A mistake would show as files that are missing from the cache.
# Bases: >6.1
# Requires: cc recording
# Patch: cache-the-other-files-if-one-cannot-be

load ../lib/fault
load ../lib/replaced

# bats test_tags=proves:cache-the-other-files-if-one-cannot-be
@test "a program is cached although an earlier one was deleted" {
	two_builds sha1
	record_bare "$(by_build_id) sh -c 'bin/work; rm bin/work; new/work'"
	show "HOME=\$PWD perf buildid-cache --list"
	expect prints new/work
}
