/* SPDX-License-Identifier: GPL-2.0-only */
/* One base's series, and how each of its patches is made from what is stored. */
#ifndef WEAVE_PLAN_H
#define WEAVE_PLAN_H

#include "patch.h"

struct step {
	/* TOPIC/NAME.patch */
	const char *path;
	/* The bases whose rules and backports lead from the stored patch to this base, itself last. */
	struct lines bases;
};

struct plan {
	const char *patches;
	VEC(struct step) steps;
};

/* Read the lines "PATH [BASE...]" for the folder @patches. */
struct plan plan_read(const char *patches, const char *path);
/* The number of the step for that patch. */
size_t plan_find(const struct plan *plan, const char *path);
const char *plan_backport(const struct plan *plan, const struct step *step, size_t base);
/* That patch for this base or, unless @whole, as it is just before this base's own backport. */
struct patch plan_derive(const struct plan *plan, const struct step *step, bool whole);

#endif
