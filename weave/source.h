/* SPDX-License-Identifier: GPL-2.0-only */
/* The user's source, the changes that patches make in it, and what the compiler says of them. */
#ifndef WEAVE_SOURCE_H
#define WEAVE_SOURCE_H

#include "merge.h"
#include "rules.h"

/* A file's whole new text. */
struct change {
	const char *file;
	struct lines text;
	enum merged how;
};

/* At most one for each file. */
struct changes {
	struct change *at;
	size_t nr, room;
};

struct source {
	/* It is only read. The compiler sees the copy, in which @shown is written. */
	const char *folder, *copy;
	/* "CHECKER FILE... -- NAME..." compiles those, and each file that uses one of the names. */
	const char *checker;
	struct changes originals, shown;
	/* Compile the users of what a header declares anew too. They can be hundreds. */
	bool thorough;
};

struct change *changes_find(struct changes changes, const char *file);
/* A copy of @changes, with @more laid over them. */
struct changes changes_with(struct changes changes, struct changes more);
/* How the worst of them was merged. */
enum merged changes_how(struct changes changes);
void changes_write(struct changes changes, const char *folder);

/* That file with those changes. A file that is not there has no lines. */
struct lines source_text(struct source *source, struct changes changes, const char *file);
/* One of the files that match @pattern, below tools/perf, has @text at the start of a word. */
bool source_mentions(struct source *source, const char *pattern, const char *text);
/* The errors and warnings, as "FILE: TEXT", that come from laying @more over @changes. */
struct lines source_check(struct source *source, struct changes changes, struct changes more);

#endif
