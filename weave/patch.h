/* SPDX-License-Identifier: GPL-2.0-only */
/* A patch as a header and a set of edits, and its form as a unified diff. */
#ifndef WEAVE_PATCH_H
#define WEAVE_PATCH_H

#include "lines.h"

#define NOWHERE (-1L)

/*
 * Lines that take the place of others. @before and @after are the old text around them. Changes
 * that only blank lines and braces part are one edit.
 */
struct edit {
	const char *file;
	/* The line that opens the definition which holds it, or NULL. */
	const char *heading;
	struct lines before, removed, added, after;
	/* The index of its place in the file that it was written for, or NOWHERE on another base. */
	long hint;
};

struct edits {
	struct edit *at;
	size_t nr, room;
};

struct patch {
	const char *path;
	/* The header above and below its "---". */
	struct lines message, notes;
	struct edits edits;
	/* Why it is not whole, if it is not. */
	struct lines troubles;
};

struct patch patch_parse(const char *path, struct lines text);
/* It without the lines that it both removes and adds. Each part has its own hint, but no context. */
struct edits edit_split(const struct edit *edit);
void patch_print_header(FILE *out, const struct patch *patch);
/* Each edit as a hunk of its own. They have no places and may overlap, so this is not for patch(1). */
void edits_print(FILE *out, struct edits edits);
void edits_append(struct edits *to, struct edits more);
/* The files that they change, sorted. */
struct lines edits_files(struct edits edits);
struct edits edits_of_file(struct edits edits, const char *file);
/* The last line before @end that opens a definition, as diff -p sees it, or NULL. */
const char *heading_above(struct lines text, size_t end);
/* The name that a line which opens a definition defines. */
const char *defined_by(const char *heading);

#endif
