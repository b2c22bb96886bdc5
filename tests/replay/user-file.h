/* SPDX-License-Identifier: GPL-2.0-only */
/* A user-space ELF file's own tables, and what binutils says of it. */
#ifndef REPLAY_USER_FILE_H
#define REPLAY_USER_FILE_H

#include <gelf.h>
#include "bytes.h"

struct user_section {
	const char *name;
	GElf_Shdr shdr;
};

/* A function or a label, at the address of its code. */
struct user_symbol {
	const char *name;
	u64 start, size;
	bool is_ifunc;
	u8 info;		/* st_info */
	u64 stated_size;	/* also of data */
};

struct user_relocation {
	u64 slot, addend;
	const char *name;	/* or NULL */
};

/* A range of code. A stub has the slot that it jumps through, or else objdump's name for it. */
struct user_range {
	u64 start, end, slot;
	char *name;
};

struct user_file {
	const char *path;
	struct buffer bytes;
	Elf *elf;
	GElf_Ehdr ehdr;
	VEC(struct user_section) sections;
	VEC(struct user_symbol) symbols;		/* by address */
	VEC(struct user_relocation) relocations;	/* by slot */
	VEC(struct user_range) stubs, fdes;
};

bool is_elf_file(const char *path);
/* Read the tables. @binary has the contents that a debug file lacks, or is NULL. */
void user_file_open(struct user_file *file, const char *path, const struct user_file *binary);
void user_file_free(struct user_file *file);
const struct user_section *user_section_named(const struct user_file *file, const char *name);
/* The loaded section with contents at @addr, or NULL. */
const struct user_section *user_section_at(const struct user_file *file, u64 addr);
/* The number at @addr, or 0. */
u64 user_file_get(const struct user_file *file, u64 addr, size_t size);
const struct user_relocation *user_relocation_of(const struct user_file *file, u64 slot);

/* Fill in the stubs from objdump, and the FDEs from readelf. @truth may be @file. */
void user_file_ask_binutils(struct user_file *file, const struct user_file *truth);

#endif
