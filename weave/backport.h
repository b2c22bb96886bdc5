/* SPDX-License-Identifier: GPL-2.0-only */
/* How a patch differs on an older base. Documentation/backports.md describes the file. */
#ifndef WEAVE_BACKPORT_H
#define WEAVE_BACKPORT_H

#include "patch.h"

/* In a hunk, this line stands for the newer patch's. In an amendment, for all between two others. */
#define ELLIPSIS "..."

/* Change @patch as that file says. What does not fit it is added to its troubles. */
void backport_apply(const char *path, struct patch *patch);
/* The lines of @text that an amendment removes, with any ELLIPSIS filled in. */
struct lines spelled_out(const struct edit *amendment, struct lines text);
/* @name is one of its lines behind "-" or "+", or a line next to it behind a blank. */
bool edit_has_name(const struct edit *edit, const char *name);
/* The notes of a backport's header, laid over those of the newer patch. */
struct lines notes_merge(struct lines newer, struct lines own);
/* That field of the notes, with the lines that continue it. */
struct lines notes_field(struct lines notes, const char *key);

#endif
