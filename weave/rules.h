/* SPDX-License-Identifier: GPL-2.0-only */
/* The changes of API between a base and the one that it is made from. */
#ifndef WEAVE_RULES_H
#define WEAVE_RULES_H

#include "patch.h"

/* Rewrite the patch's code by the rules in that file, if there is one. */
void rules_apply(const char *path, struct patch *patch);

#endif
