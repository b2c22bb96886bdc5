/* SPDX-License-Identifier: GPL-2.0-only */
/* Where one kernel's code lay. Documentation/layouts.md describes the text form. */
#ifndef REPLAY_LAYOUT_H
#define REPLAY_LAYOUT_H

#include <stdio.h>
#include "util.h"

#define LAYOUT_VERSION 1
#define CORE "[kernel.kallsyms]"

/* A line of /proc/kallsyms. @name is NULL if it does not parse. */
struct ksym {
	const char *line, *name;
	const char *owner;	/* "[module]", or CORE */
	u64 addr;
	char type;
};

enum record_kind { RECORD_MAP, RECORD_LOAD, RECORD_UNLOAD, RECORD_WANT };

/* What goes into a recording, in order. A wanted sample is at @start. */
struct record {
	enum record_kind kind;
	u64 start, end;
	const char *name, *dso;
};

struct records {
	struct record *at;
	size_t nr, room;
};

struct extent {
	u64 start, end;
	const char *name, *owner;
};

struct section {
	const char *name;
	u64 type, flags, addr, offset, size, align;
	u64 loaded_at;		/* for a module, from sysfs; 0 if it lists none */
	const struct buffer *content;	/* to write in place of zeros */
};

struct elfsym {
	const char *name;
	u64 section;		/* an index into the table's sections */
	u64 value, size, info, other;
};

/* The allocated sections of vmlinux or of a module, and the symbols in them. */
struct elf_table {
	const char *owner, *build_id;
	u64 type, machine, flags;
	bool has_got;		/* an s390 module, whose code then does not start its memory */
	VEC(struct section) sections;
	VEC(struct elfsym) symbols;
};

struct layout {
	const char *path, *origin, *arch, *release, *build_id;
	bool is_64_bit, big_endian;
	u64 page_size;
	VEC(const char *) modules;
	VEC(struct ksym) ksyms;
	struct records records;
	struct records older_maps;
	VEC(struct extent) kcore;
	VEC(struct extent) functions;
	VEC(struct elf_table) tables;
	VEC(char *) owned;	/* freed with the layout */
};

/* Read a layout, a case or an archive from scripts/capture. */
void layout_load(struct layout *layout, const char *path);
/*
 * Parse @text, which the layout takes over. Returns NULL, or a message with
 * file and line for the caller to free.
 */
char *layout_parse(struct layout *layout, const char *path, struct buffer text);
void layout_import(struct layout *layout, const char *path, struct buffer archive,
		   const char *vmlinux);
void layout_print(const struct layout *layout, FILE *out);
void layout_free(struct layout *layout);

char *layout_own(struct layout *layout, char *text);
/* Set the architecture with its usual word size and byte order; false if it is unknown. */
bool layout_set_arch(struct layout *layout, const char *arch);
void layout_add_ksym(struct layout *layout, const char *line);
/* The address that kallsyms gives a core symbol, or 0. */
u64 layout_address(const struct layout *layout, const char *name);
const struct elf_table *layout_table(const struct layout *layout, const char *owner);
/* "[module]" or CORE for any name that perf or a recording gives them. Free it. */
char *owner_of(const char *dso);

#endif
