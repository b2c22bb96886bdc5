/* SPDX-License-Identifier: GPL-2.0-only */
/* Changes of API, as rules that rewrite lines. Documentation/backports.md describes the files. */
#ifndef WEAVE_RULES_H
#define WEAVE_RULES_H

#include "patch.h"

struct rule {
	/* @start is the pattern up to its first argument. */
	const char *pattern, *start, *replacement;
};

struct rules {
	struct rule *at;
	size_t nr, room;
};

/* It returns false for a comment, a condition or a blank line. */
bool rule_parse(struct rule *rule, const char *line, const char *path, size_t number);
/* The file with the rules that lead to that base from the one that it is made from. */
const char *rules_path(const char *patches, const char *base);
/* All in that file, whatever their conditions, or none if it is not there. */
struct rules rules_read(const char *path);

/* It returns @line itself if no rule matches. */
const char *rules_rewrite_line(struct rules rules, const char *line);
/* A line of which the rules leave nothing is left out. */
struct lines rules_rewrite(struct rules rules, struct lines lines);
/* Here a pattern may span lines. */
struct lines rules_rewrite_whole(struct rules rules, struct lines lines);
/* The results have no hints, as they are for another source. */
struct edits rules_rewrite_edits(struct rules rules, struct edits edits);

#endif
