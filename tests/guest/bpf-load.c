// SPDX-License-Identifier: GPL-2.0-only
/*
 * Load BPF programs of several sizes, and leave a child behind that keeps them
 * loaded. Run under perf record, this makes the kernel state their ranges.
 */
#include <linux/bpf.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MAX_LENGTH 4000

static long load(unsigned int length)
{
	static struct bpf_insn code[MAX_LENGTH];
	union bpf_attr attr = {
		.prog_type = BPF_PROG_TYPE_SOCKET_FILTER,
		.insns = (uintptr_t)code,
		.insn_cnt = length,
		.license = (uintptr_t)"GPL",
	};

	code[0] = (struct bpf_insn){ .code = BPF_ALU64 | BPF_MOV | BPF_K };
	for (unsigned int i = 1; i < length - 1; i++)
		code[i] = (struct bpf_insn){ .code = BPF_ALU64 | BPF_ADD | BPF_K, .imm = 3 };
	code[length - 1] = (struct bpf_insn){ .code = BPF_JMP | BPF_EXIT };
	snprintf(attr.prog_name, sizeof(attr.prog_name), "length_%u", length);
	return syscall(SYS_bpf, BPF_PROG_LOAD, &attr, sizeof(attr));
}

int main(void)
{
	static const unsigned int lengths[] = { 2, 30, 500, MAX_LENGTH, 8, 1200 };

	for (size_t i = 0; i < sizeof(lengths) / sizeof(lengths[0]); i++) {
		if (load(lengths[i]) < 0) {
			perror("bpf");
			return 1;
		}
	}
	if (fork() == 0)
		pause();
	return 0;
}
