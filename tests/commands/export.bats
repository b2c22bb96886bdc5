#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# make export, into real git and real quilt.

load ../lib/common

setup() { once_per_base && isolate; }

export_to() { OUT=$PWD/out "$TOP/scripts/export"; }

# The unpatched files that the series touches, as a repository in "tree".
repository() {
	needs_tree
	find "$TREE/.pc" -path '*.patch/tools/*' -type f | sed 's|^.*\.patch/||' | sort -u |
		rsync -a --ignore-missing-args --files-from=- "$TOP/build/$BASE/source/" tree/
	git config --global user.name test
	git config --global user.email test@example.invalid
	git -C tree init -q
	git -C tree add .
	git -C tree commit -qm base
}

is_the_patched_tree() { (cd tree && find tools -type f -exec cmp {} "$TREE/{}" \; 2>&1) >differences && same "$(<differences)" ''; }

@test "the whole mbox goes through git am, and gives the patched tree" {
	repository
	FORMAT=mbox export_to
	git -C tree am -q "$PWD"/out/*.mbox
	is_the_patched_tree
	[ -x tree/tools/perf/tests/shell/script_kernel_maps.sh ]
	lacks "$(git -C tree log)" 'Upstream status'
}

@test "the debian folder has DEP-3 headers, and quilt pushes it" {
	repository
	FORMAT=debian export_to
	same "$(grep -LE '^(Origin|Forwarded): ' out/perf-extents/*.patch)" ''
	(cd tree && QUILT_PATCHES=$PWD/../out QUILT_SERIES=perf-extents/series quilt --quiltrc - push -aq --fuzz=0)
	is_the_patched_tree
}

@test "FAULTS gives their patches and prerequisites, and no others" {
	once
	repository
	FAULTS=e1 export_to
	same "$(grep -c '^Subject: ' out/*.mbox)" 1
	FAULTS=K3 export_to
	git -C tree am -q "$PWD"/out/*.mbox
	has "$(git -C tree diff --name-only "$(git -C tree rev-list --max-parents=0 HEAD)")" tools/perf/util/symbol-elf.c
	lacks "$(git -C tree log --format=%s)" 'perf test:'
	lacks "$(git -C tree log --format=%s)" 'perf mem:'
	FAULTS=Z9 run ! export_to
	has "$output" 'there is no fault Z9'
}

@test "TOPIC gives a series that applies on its own, and a cover letter" {
	once
	repository
	TOPIC=mem export_to
	git -C tree am -q "$PWD"/out/*-mem.mbox
	for part in 'PATCH 0/' 'language model' 'Tested' 'Not tested' @vger.kernel.org; do
		has "$(cat out/*-mem.cover)" "$part"
	done
}

@test "TOPIC=first goes through git am, and its cover letter counts and names the patches" {
	once
	repository
	TOPIC=first export_to
	git -C tree am -q "$PWD"/out/*-first.mbox
	# An older base lacks some of them, and may need more for others.
	same "$(awk '$2 == "fix" { print $1 }' out/perf-extents.list | sed "s|^$TOP/patches/||" | grep -vxFf "$TOP/patches/first")" ''
	has "$(cat out/*-first.cover)" "PATCH 0/$(($(git -C tree rev-list --count HEAD) - 1))]"
	has "$(cat out/*-first.cover)" "$(git -C tree log -1 --format=%s)"
}

# A cover letter takes seconds, so the older bases try the same patches in Debian's form.
@test "each topic applies on its own" {
	repository
	stock=$(git -C tree rev-parse HEAD)
	mapfile -t topics < <(awk '!/^(#|$)/ { print $1 }' "$TOP/patches/topics")
	for topic in "${topics[@]}"; do
		FORMAT=${EXTENTS_RUN:+debian} TOPIC=$topic run export_to
		# An older base need not have every topic.
		[[ -d $TREE/.pc/$topic || $output != *'has no topic'* ]] || continue
		same "$status" 0
		if [ -z "${EXTENTS_RUN:-}" ]; then
			git -C tree am -q "$PWD"/out/*-"$topic".mbox
		else
			(cd out && xargs cat <perf-extents/series) | git -C tree apply --index
		fi
		git -C tree reset -q --hard "$stock"
	done
}

@test "a fault that the base lacks exports nothing, and says so" {
	needs_tree
	# shellcheck source=scripts/lib/bases.sh
	. "$TOP/scripts/lib/bases.sh"
	if in_bases "$(sed -n 's/^# Bases: //p' "$DATA/faults/A1.bats")"; then lacking=S2; else lacking=A1; fi
	FAULTS=$lacking run -1 export_to
	has "$output" "$lacking: Linux $BASE does not have this fault"
	same "$(ls out)" ''
	FAULTS=$lacking,E1 export_to
	same "$(grep -c '^Subject: ' out/*.mbox), $(cut -f 1 out/perf-extents.faults)" '1, E1'
}

@test "a second export replaces the first, but for what debian/patches has taken" {
	once
	needs_tree
	FORMAT=debian FAULTS=E1,H3 export_to
	grep exit-with out/perf-extents/series >out/series
	FORMAT=debian FAULTS=R2 export_to
	same "$(cd out && printf '%s\n' perf-extents/*.patch)" "$(sort out/series out/perf-extents/series)"
}
