/* SPDX-License-Identifier: GPL-2.0-only */
/* A scenario's user-space ELF file. */
#ifndef REPLAY_PROGRAM_H
#define REPLAY_PROGRAM_H

#include "layout.h"

struct program {
	const char *path;
	u64 base;		/* where its first byte is mapped */
	struct elf_table table;
};

/* In the file's order. The last lies a gigabyte after the others. */
enum program_section { DATA, TEXT, FAR_BSS };

/* Declare a symbol of a program that is to be written. Only its first page has bytes. */
void program_declare(struct program *program, const char *name, u64 size,
		     enum program_section section);
/* Write the file if symbols were declared, else read it. */
void program_open(struct program *program, struct layout *layout);
/* A symbol's address in the process, or 0. */
u64 program_address(const struct program *program, const char *name);
void program_free(struct program *program);

#endif
