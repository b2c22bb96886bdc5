/* SPDX-License-Identifier: GPL-2.0-only */
/* Where in a text an edit belongs. Its removed lines must be there, and only one place may fit. */
#ifndef WEAVE_PLACE_H
#define WEAVE_PLACE_H

#include "patch.h"

/* How much of an edit's context must match. */
enum evidence {
	/* In lines of our own, which a backport amends. */
	ANY_CONTEXT,
	/* In a base's source: a line on each side, or two telling ones that stand nowhere else. */
	ONE_SIDE,
	/* In a source that nobody has tried. */
	BOTH_SIDES,
};

/* The index of the line at which it goes, or NOWHERE. */
long place(const struct edit *edit, struct lines text, enum evidence need);
/* @text has those edits already. */
bool has_edits(struct edits edits, struct lines text);
/* Set each one's hint to its place, and sort them by that. Those without a place are moved out. */
struct edits place_all(struct edits *edits, struct lines text, enum evidence need);
/* @text with those edits, which place_all() has placed. */
struct lines with_edits(struct lines text, struct edits edits);

#endif
