/* SPDX-License-Identifier: GPL-2.0-only */
/* What "weave port" is asked for, and how far it has got. port.h describes the file. */
#ifndef WEAVE_REQUEST_H
#define WEAVE_REQUEST_H

#include "choose.h"

struct item {
	struct choice choice;
	/* It is tried in this pass. A group needs it. */
	bool wanted, reached;
	/* The failed patch that holds it up, which may be itself. */
	struct item *cause;
};

struct group {
	const char *id;
	struct lines names;
	bool refused;
};

struct porter {
	struct source source;
	struct origin origins[MOST_ORIGINS];
	size_t nr_origins;
	VEC(struct item) items;
	VEC(struct group) groups;
	/* All that the last pass has taken. */
	struct changes changes;
	/* A form may still ask for patches that are not wanted yet, and one has in this pass. */
	bool growing, grown;
};

void request_read(struct porter *porter, const char *patches, const char *path);
/* NULL if no origin has that patch. */
struct item *item_named(const struct porter *porter, const char *name);

#endif
