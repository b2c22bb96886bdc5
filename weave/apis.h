/* SPDX-License-Identifier: GPL-2.0-only */
/* What patches/apis says of the sources between the bases. Documentation/backports.md describes it. */
#ifndef WEAVE_APIS_H
#define WEAVE_APIS_H

#include "source.h"

/* How one file of one patch differs. */
struct mend {
	const char *patch, *file;
	/* Which side of a conflict holds. */
	enum winner winner;
	/* For the whole file, once the patch is merged. */
	struct rules rules;
};

/* All that holds for one base's patches in one source. */
struct apis {
	/* For the lines of the base and its patches, before they are merged. */
	struct rules rules;
	/* Calls that mean something else in the source. Only a mended patch may add one. */
	struct lines traps;
	VEC(struct mend) mends;
};

/* Add what that file says. A rule under no "If" holds where no header has its first name. */
void apis_read(struct apis *apis, const char *path, struct source *source, const char *base);
/* With a NULL @file, any of that patch's. */
const struct mend *apis_mend(const struct apis *apis, const char *patch, const char *file);

#endif
