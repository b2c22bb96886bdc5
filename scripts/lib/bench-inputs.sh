# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The benchmarks' inputs. Each function leaves perf.data and kallsyms in the folder that it is given.

REPLAY=$BUILD/perf-replay
SCENARIOS=$TOP/tests/scenarios

# captured FOLDER: a few samples on the captured amd64 kernel.
captured() {
	printf '%s\n' 'event cpu-clock 1 0' 'sample 9 cpu-clock vfs_read+8' 'sample 5 cpu-clock schedule+4' \
		'sample 2 cpu-clock vm_get_features+4' |
		"$REPLAY" stage --scenario /dev/stdin "$TOP"/tests/layouts/amd64-7.*.xz "$1" >/dev/null
}

# generated FOLDER LINES MODULES PROGRAMS: a reconstructed kernel, with a sample in each module.
# The BPF programs are all loaded, and then all unloaded. awk has no 64-bit integers, hence the halves.
generated() {
	awk -v lines="$2" -v modules="$3" -v programs="$4" 'BEGIN {
		print "arch x86_64\nsym ffffffff00000000 T _text"
		printf "map ffffffff00000000 ffffffff%08x [kernel.kallsyms]_text\n", lines * 64
		for (i = 1; i < lines; i++)
			printf "sym ffffffff%08x t kernel_function_%d\n", i * 64, i
		for (m = 0; m < modules; m++) {
			at = 1073741824 + m * 8192
			printf "map ffffffff%08x ffffffff%08x /lib/modules/m%d.ko\n", at, at + 4096, m
			for (i = 0; i < 20; i++)
				printf "sym ffffffff%08x t m%d_function_%d\t[m%d]\n", at + i * 64, m, i, m
		}
		for (p = 0; p < programs; p++)
			printf "load ffffffff%08x 80 bpf_prog_%d\n", 1610612736 + p * 256, p
		print "want ffffffff00000048 kernel_function_1 *"
		for (m = 0; m < modules; m++)
			printf "want ffffffff%08x m%d_function_0 *\n", 1073741824 + m * 8192, m
		for (p = 0; p < programs; p++)
			printf "unload ffffffff%08x 80 bpf_prog_%d\n", 1610612736 + p * 256, p
	}' | "$REPLAY" stage /dev/stdin "$1" >/dev/null
}

# shuffled FOLDER: the same order on every run.
shuffled() { shuf --random-source=<(cat "$TOP"/tests/layouts/*.xz) -o "$1/kallsyms" "$1/kallsyms"; }

# huge FOLDER SIZE: the same samples in a function of that stated size.
huge() {
	sed "s/ SIZE\$/ $2/" "$SCENARIOS/huge.scenario" |
		"$REPLAY" stage --scenario /dev/stdin "$SCENARIOS/kernel.case" "$1" >/dev/null
}
