#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: One sampled file that cannot be cached keeps the others out of the build-id cache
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
@test "a program is cached although an earlier one cannot be" {
	two_builds sha1
	# A file stands where the cache needs a folder.
	mkdir -p ".debug$PWD"
	touch ".debug$PWD/bin"
	record_bare "sh -c 'bin/work; new/work'"
	show "HOME=\$PWD perf buildid-cache --list"
	expect prints new/work
}
