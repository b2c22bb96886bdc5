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

# The inputs below take a FOLDER and a COUNT. Their core kernel is tiny, so that reading it hides nothing.

# on_tiny_core FOLDER ROUTE: stage the lines on standard input, after a sample in the core.
on_tiny_core() {
	cat <(printf '%s\n' 'arch x86_64' 'map ffffffff00000000 ffffffff00001000 [kernel.kallsyms]_text' \
		'sym ffffffff00000000 T _text' 'sym ffffffff00000100 T work' 'sym ffffffff00001000 T _etext' \
		'want ffffffff00000108 work *') - | "$REPLAY" stage --route "$2" /dev/stdin "$1" >/dev/null
}

# ksymbols FOLDER COUNT NAME SIZE STEP: all are loaded, each gets a sample, and all are unloaded.
ksymbols() {
	awk -v count="$2" -v name="$3" -v size="$4" -v step="$5" 'function each(form, i) {
			for (i = 0; i < count; i++)
				printf form " " name "%d%s\n", 1073741824 + i * step, i, form ~ /^want/ ? " *" : ""
		}
		BEGIN { each("load ffffffff%08x " size); each("want ffffffff%08x"); each("unload ffffffff%08x " size) }' |
		on_tiny_core "$1" kallsyms
}

trampolines() { ksymbols "$1" "$2" bpf_trampoline_ 1000 4096; }
programs() { ksymbols "$1" "$2" bpf_prog_ 80 256; }

# All those programs are loaded, and then each is unloaded and loaded again.
replaced_programs() {
	awk -v count="$2" 'function range(kind, i) { printf "%s ffffffff%08x 80 bpf_prog_%d\n", kind, 1073741824 + i * 256, i }
		BEGIN {
			for (i = 0; i < count; i++) range("load", i)
			for (i = 0; i < count; i++) { range("unload", i); range("load", i) }
		}' | on_tiny_core "$1" kallsyms
}

modules() { generated "$1" 100 "$2" 0; }

# As many modules, of which none has a sample.
idle_modules() {
	awk -v count="$2" 'BEGIN {
		for (m = 0; m < count; m++) {
			at = 1073741824 + m * 8192
			printf "map ffffffff%08x ffffffff%08x /lib/modules/m%d.ko\n", at, at + 4096, m
			for (i = 0; i < 4; i++)
				printf "sym ffffffff%08x t m%d_function_%d\t[m%d]\n", at + i * 64, m, i, m
		}
	}' | on_tiny_core "$1" kallsyms
}

# A module that came later lies within another's overlong map, with that many functions.
# As many samples fall in the last function before it.
last_function() {
	awk -v count="$2" 'BEGIN {
		print "map ffffffff40000000 ffffffff41000000 [early]\nsym ffffffff40000000 T early_last\t[early]"
		for (i = 0; i < count; i++)
			printf "sym ffffffff%08x T late_%d\t[late]\nwant ffffffff%08x early_last *\n", 1073745920 + i * 64, i, 1073741824 + i % 64
	}' | on_tiny_core "$1" kallsyms
}

# A module as -ffunction-sections makes it, with a sample in each function.
sections() {
	awk -v count="$2" 'BEGIN {
		printf "map ffffffff40000000 ffffffff%08x /many.ko\n", 1073741824 + (int(count / 128) + 1) * 4096
		print "elf [many] 1 3e 0 0123456789abcdef0123456789abcdef01234567\nsection 7 2 0 40 24 4 0 .note.gnu.build-id"
		for (i = 0; i < count; i++)
			printf "section 1 6 0 %x 20 10 0 .text.function_%d\n", 128 + i * 32, i
		for (i = 0; i < count; i++)
			printf "elfsym %x 0 20 2 0 function_%d\n", i + 1, i
		for (i = 0; i < count; i++)
			printf "sym ffffffff%08x t function_%d\t[many]\nwant ffffffff%08x function_%d *\n",
				1073741824 + i * 32, i, 1073741824 + i * 32, i
	}' | on_tiny_core "$1" ko
}

# A program whose one function holds that many others, with a sample in the gap after each, in no order.
nested() {
	mkdir "$1"
	awk -v count="$2" 'BEGIN {
		print ".text\n.type outer, %function\nouter: .fill 16"
		for (i = 0; i < count; i++)
			printf ".type inner_%d, %%function\ninner_%d: .fill 64\n.size inner_%d, 32\n", i, i, i
		print ".size outer, . - outer"
	}' | cc -nostdlib -static -Wl,-e,0 -x assembler -o "$1/nested" -
	awk -v count="$2" 'BEGIN {
		print "event cpu-clock 1 0\nprogram nested"
		for (i = 0; i < count; i++)
			printf "sample 1 cpu-clock outer+%x\n", 56 + i * 7919 % count * 64
	}' | "$REPLAY" stage --scenario /dev/stdin "$SCENARIOS/kernel.case" "$1" >/dev/null
}
