/* SPDX-License-Identifier: GPL-2.0-only */
/* Which form of one patch the user's source takes, if any. */
#ifndef WEAVE_CHOOSE_H
#define WEAVE_CHOOSE_H

#include "origin.h"

#define MOST_ORIGINS 2

enum outcome {
	UNTRIED,
	TAKEN,
	/* The source has it. */
	HAD,
	/* The source lacks what it mends. */
	LACKED,
	/* It does not merge, or does not compile. */
	FAILED,
	/* Each of its forms needs a patch that has failed. */
	BLOCKED,
};

/* One way to make a patch's changes. */
struct form {
	/* Where its header and its needs come from. */
	struct origin *origin;
	size_t step;
	/* For people: where its code comes from. */
	const char *from;
	struct changes changes;
	/* What the compiler says of it. */
	struct lines errors;
};

struct forms {
	struct form *at;
	size_t nr, room;
};

struct choice {
	const char *name;
	/* Tests have shown that the source lacks its fault, or that it cannot do without it. */
	bool absent, needed;
	/* A base that has no such patch. */
	struct origin *without;
	enum outcome outcome;
	/* The form that was taken, or that came closest, and the changes that it goes on top of. */
	struct form form;
	struct changes before;
	const char *why;
	/* The form that has compiled in an earlier pass, by its @from. */
	const char *compiled;
};

/* Set the outcome. @forms has the origins whose needs for that patch are met, the best first. */
void choose(struct choice *choice, struct forms forms);

#endif
