/* SPDX-License-Identifier: GPL-2.0-only */
/* A base that the patches for the user's source come from. Its patches are known by their numbers. */
#ifndef WEAVE_ORIGIN_H
#define WEAVE_ORIGIN_H

#include "apis.h"
#include "plan.h"
#include "tree.h"

#define NO_STEP ((size_t)-1)

struct origin {
	/* @older is the base that is made from it. */
	const char *base, *older;
	struct source *source;
	struct plan plan;
	struct patch *patches;
	/* What turns its API into the source's. */
	struct apis apis;
	/* If it is made from the other origin: that one, and all the rules that lead from it. */
	struct origin *newer;
	struct rules from_newer;
	/* "FETCHER BASE" prints the folder of its source, or nothing. It is run when first needed. */
	const char *fetcher;
	struct tree tree;
	bool fetched, *woven;
	/* The patches that the user's source has by now. */
	bool *taken;
};

/* The patch's name, without its topic and suffix. */
const char *origin_name(const struct origin *origin, size_t step);
size_t origin_step(const struct origin *origin, const char *name);
struct lines origin_needs(const struct origin *origin, size_t step);

/* How many of that patch's edits have no exact place in the source with those changes. */
size_t origin_misfits(struct origin *origin, size_t step, struct changes changes);
/* "FILE: TEXT" if that patch adds a call that means something else in the source, or NULL. */
const char *origin_trap(const struct origin *origin, size_t step);
/* The user's source came with that patch. */
bool origin_is_contained(struct origin *origin, size_t step);
/* It has most of the long lines that the patch adds, as after an export that had to merge it. */
bool origin_is_mostly_contained(struct origin *origin, size_t step);
/* What that patch changes in the source with those changes. */
struct changes origin_merge(struct origin *origin, size_t step, struct changes changes);
/* Where that patch would go, the source is more like @other, which has no such patch. */
bool origin_is_unlike(struct origin *origin, size_t step, struct origin *other);

#endif
