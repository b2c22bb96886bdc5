/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A source with a series woven into it. Each line knows the patch that adds it and the one that
 * removes it, so a patch can be written for the source with any choice of the others.
 * Patches are known by their numbers, and a choice is a bool for each.
 */
#ifndef WEAVE_TREE_H
#define WEAVE_TREE_H

#include "patch.h"

/* That patch changes lines of that other one. */
struct need {
	size_t patch, needed;
};

struct tree {
	const char *source;
	VEC(struct woven_file) files;
	VEC(struct need) needs;
};

/* That file with the chosen patches, or with all that were pushed if @chosen is NULL. */
struct lines tree_text(struct tree *tree, const char *file, const bool *chosen);
/* The tree has all of those edits already. */
bool tree_has(struct tree *tree, struct edits edits);
/* Weave those edits in, as that patch's. It returns the ones that have no place. */
struct edits tree_push(struct tree *tree, size_t patch, struct edits edits);
/* That patch's diff, with three lines of context, for the source with the chosen patches. */
void tree_print_diff(FILE *out, struct tree *tree, size_t patch, struct lines files,
		     const bool *chosen);

#endif
