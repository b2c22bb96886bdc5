/* SPDX-License-Identifier: GPL-2.0-only */
/* Finding the backport that turns a newer patch into an older base's. */
#ifndef WEAVE_STORE_H
#define WEAVE_STORE_H

#include "tree.h"

/*
 * Print what backport_apply() needs to make @own of @newer, which is nothing if they agree.
 * The hints of @own are its places in @tree with the patches in @before.
 */
void backport_print(FILE *out, const struct patch *newer, const struct patch *own,
		    struct tree *tree, const bool *before);

#endif
