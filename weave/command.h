/* SPDX-License-Identifier: GPL-2.0-only */
/* Running other programs. */
#ifndef WEAVE_COMMAND_H
#define WEAVE_COMMAND_H

#include "lines.h"

#define WORDS(...) \
	lines_slice((struct lines){ (const char *[]){ __VA_ARGS__ }, \
				    ARRAY_SIZE(((const char *[]){ __VA_ARGS__ })), 0 }, 0, SIZE_MAX)

/* Return its exit status and what it printed. A status above @highest ends this program. */
int command_run(struct lines words, int highest, struct lines *output);
/* The path of a scratch file of that name, which now holds @text. */
const char *command_input(const char *name, struct lines text);

#endif
