/* SPDX-License-Identifier: GPL-2.0-only */
/* A three-way merge of one file, by git and wiggle. */
#ifndef WEAVE_MERGE_H
#define WEAVE_MERGE_H

#include "lines.h"

/* How a patch's changes went into a file, from the best. */
enum merged {
	/* The file has them already. */
	MERGED_ALREADY,
	MERGED_CLEANLY,
	/* They are in or next to lines that differ from their base's. */
	MERGED_CLOSELY,
	/* The text has git's conflict markers. */
	MERGED_NOT,
};

/* The side that holds where neither git nor wiggle can merge. */
enum winner {
	NOBODY_WINS,
	PATCH_WINS,
	SOURCE_WINS,
	/* The patch's, for all of the functions that the conflict is among. */
	FUNCTIONS_WIN,
};

/* Make in @text the changes that lead from @before to @after. */
enum merged merge(struct lines *text, struct lines before, struct lines after, enum winner winner);

#endif
