# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154
# The allocation sweeps of record, c2c report, kallsyms, inject and script. Each function calls "sweep", which
# tests/faults/E7.bats has take a sample of the sites, and tests/full/sweeps all of them.

# The fields of perf script that need a branch stack. A recording of our own process has the others.
BRANCH_FIELDS=' brstack brstacksym brstackoff brstackinsn brstackinsnlen brstackdisasm brcntr ipc '

# Write own.data, which is captured, and the reconstructed perf.data, which has branch stacks and a tracepoint.
sweep_inputs() {
	local option options=()
	cc -g -O1 -no-pie -o work "$SCENARIOS/work.c"
	for option in --phys-data --data-page-size --code-page-size --all-cgroups; do
		[[ $("${STOCK:-perf}" record -h 2>&1) != *"$option"* ]] || options+=("$option")
	done
	perf record -q -N -e cpu-clock:u -F 400 -g -d -W --sample-cpu -Iax --user-regs=ax -k mono "${options[@]}" \
		-o own.data -- sh -c 'ulimit -St 1; timeout 0.1 ./work; :'
	sed /bpf_prog/d "$SCENARIOS/kernel.case" >layout
	perf-replay stage --portable --route ko --scenario "$SCENARIOS/branches.scenario" layout . >/dev/null
	mkdir traced
	printf '%s\n' 'event test:hit 2 7' 'sample 2 test:hit vfs_read+8' >traced/scenario
	perf-replay stage --portable --scenario traced/scenario layout traced >/dev/null
}

# What is judged of a new recording: the parts of its header, whose values may change, and what describes its samples.
HEADER_PARTS='perf report --header-only -I -i new.data | grep -oE "^# [a-z][a-z ]* :|^# missing.*" | sort -u'
RECORDED='perf evlist -v -i new.data && perf script --show-task-events --show-mmap-events -F comm -i new.data >records'
RECORDED+=' && grep -oE "PERF_RECORD_(COMM|EXIT)|[^ ]*kallsyms[^ ]*|/true" records | sort -u'
INJECTED='perf buildid-list -i new.data && perf script --show-task-events -F comm,ip,dso -i new.data'

# What perf record still says, as stock does, if it has no memory to find a PMU.
RECORD_LIMITS='^(false message|wrong output)	.*	event syntax error'

# And perf script goes on without a frame's inlined functions or its source line, or without the path of a module.
SCRIPT_LIMITS='^wrong output	.*(not enough memory for the inline node|__kmod_path__parse@[^ ]* __event_process_build_id|libdw_a2l_cb@|append_inlines@)'

# EXCUSE is a command that lets a recording pass which cannot be read, if perf has told of the lack of memory.
sweep_record() {
	KNOWN=$RECORD_LIMITS sweep --then "$RECORDED && $HEADER_PARTS${EXCUSE:+ || $EXCUSE}" -- record -N -e cpu-clock:u -o new.data true
}

sweep_c2c() { sweep -- c2c report --stdio -i own.data; }
sweep_kallsyms() { sweep -- kallsyms schedule; }

# sweep_inject OPTION...
sweep_inject() { sweep --then "$INJECTED && $HEADER_PARTS" -- inject "$@" -i own.data -o new.data; }

# The fields that this perf's script lists.
script_fields() { perf script -h fields 2>&1 | sed -n 's/.*Fields: //p' | tr , '\n'; }

# script_input FIELD: the options for a recording that has it.
script_input() {
	if [[ $BRANCH_FIELDS == *" $1 "* ]]; then
		echo --kallsyms kallsyms
	elif [ "$1" = trace ]; then
		echo -i traced/perf.data --kallsyms traced/kallsyms
	else
		echo -i own.data
	fi
}

# shows_field FIELD: this build of perf can print it. Some need a disassembler library.
# shellcheck disable=SC2046 # its words
shows_field() { perf script $(script_input "$1") -F "+$1" >/dev/null 2>&1; }

# sweep_script FIELD...: all of them at once. They must have the same input.
sweep_script() {
	local fields=${*/#/+}
	# shellcheck disable=SC2046 # its words
	KNOWN=$SCRIPT_LIMITS${KNOWN:+|$KNOWN} sweep -- script $(script_input "$1") -F "${fields// /,}"
}
