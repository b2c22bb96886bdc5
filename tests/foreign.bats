#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Real recordings of other machines.

load lib/fault

@test "each perf.data in RECORDINGS opens whole and takes no name from this kernel" {
	[ -n "${RECORDINGS:-}" ] || skip "RECORDINGS is not set"
	local file opened=0
	# perf script does not free the events of some headers.
	export ASAN_OPTIONS=detect_leaks=0
	for file in "$RECORDINGS"/*; do
		[[ -f $file && $(head -c 8 "$file" | tr -d '\0') == @(PERFILE2|2ELIFREP|PERFFILE) ]] || continue
		# An old base refuses the larger attributes of a newer kernel.
		[[ $("$STOCK" report -v -f --header-only -i "$file" 2>&1) != *'more recent and unsupported ABI'* ]] || continue
		echo "$file"
		"$PERF" script -f -G -F ip,sym,dso -i "$file" >samples
		same "$(wc -l <samples)" "$("$REPLAY" count "$file")"
		"$PERF" report -f --stdio -i "$file" >/dev/null
		# One made on this very kernel may have its names.
		[[ $("$STOCK" report -f --header-only -i "$file" 2>&1) == *"os release : $(uname -r)"$'\n'* ]] ||
			same "$(awk '$NF ~ /^\(\[kernel/ && $2 != "[unknown]"' samples | head -n 3)" ''
		opened=$((opened + 1))
	done
	[ "$opened" -gt 0 ]
}

@test "a recording of another kernel with only user samples gets no warning about that kernel" {
	EDIT='s/ branch=.*//' scenario huge ko-alone
	show 'perf script 2>&1 >/dev/null'
	expect succeeded
	expect not prints kallsyms
}
