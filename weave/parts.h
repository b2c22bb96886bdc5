/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Versions of a C file, cut at the functions that they all have. Merged part by part, a change
 * stays in its function, however the rest of the file has been moved about.
 */
#ifndef WEAVE_PARTS_H
#define WEAVE_PARTS_H

#include "lines.h"

/* A function, with all since the previous part. The #include lines and the end are parts too. */
struct part {
	const char *name;
	struct lines text;
};

struct parts {
	struct part *at;
	size_t nr, room;
};

/* Cut each of the @nr texts. All results have parts of the same names. */
void parts_cut(const struct lines *texts, struct parts *parts, size_t nr);
struct lines parts_text(struct parts parts, const char *name);

#endif
