/* SPDX-License-Identifier: GPL-2.0-only */
/* Between ELF files and a layout's tables. */
#ifndef REPLAY_ELF_TABLE_H
#define REPLAY_ELF_TABLE_H

#include "bytes.h"
#include "layout.h"

/* Add the table of the ELF image @in to @layout. */
struct elf_table *elf_table_read(struct layout *layout, const char *owner, const struct reader *in);
/* Rebuild the file: its sections at their offsets, filled with zeros, and its symbols. */
void elf_table_write(const struct layout *layout, const struct elf_table *table, const char *path);
/* Take the ranges from the first page of /proc/kcore. */
void kcore_read(struct layout *layout, const struct reader *in);
/* Write the headers of a kcore with these ranges. */
void kcore_write(const struct layout *layout, const struct extent *segments, size_t nr,
		 const char *path);

#endif
