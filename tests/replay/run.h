/* SPDX-License-Identifier: GPL-2.0-only */
/* Running a perf binary on a stage. */
#ifndef REPLAY_RUN_H
#define REPLAY_RUN_H

#include "score.h"

/*
 * Leaves perf's output in @output and returns NULL, or returns what went wrong.
 * The caller frees both.
 */
char *run_perf(const char *perf, const struct stage *stage, enum view view, unsigned int seconds,
	       struct buffer *output);

/* In a child: make @fd that file, or exit. */
void redirect(int fd, const char *path, int flags);

#endif
