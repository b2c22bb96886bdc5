/* SPDX-License-Identifier: GPL-2.0-only */
/* One file's part of a plain patch. */
#ifndef WEAVE_DIFF_H
#define WEAVE_DIFF_H

#include "lines.h"

/* @signs has a blank, "-" or "+" for each line of @text. It is written as "diff -up" writes it. */
void diff_print(FILE *out, const char *path, struct lines text, const char *signs);

#endif
