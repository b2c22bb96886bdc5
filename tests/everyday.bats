#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The everyday commands do not crash. The proof of an export runs these too, as a merge can break more than it mends.

load lib/fault

# survives COMMAND...: each of perf's, on samples with call chains through a program, the kernel and modules.
survives() {
	local command
	EDIT=/bpf_prog/d fixed_scenario calls
	for command; do
		show "perf $command >/dev/null"
		expect not crashed
	done
}

@test "perf report, with call graphs" { survives 'report --stdio' 'report --stdio --no-children -g caller,address -s dso,sym,srcline'; }

@test "perf script" { survives script 'script -F +srcline,+symoff'; }

@test "perf annotate" { survives 'annotate --stdio leaf'; }

@test "perf diff, inject and buildid-list" { survives 'diff perf.data perf.data' 'inject -b -i perf.data -o out.data' buildid-list; }
