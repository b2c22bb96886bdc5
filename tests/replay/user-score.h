/* SPDX-License-Identifier: GPL-2.0-only */
/* Replaying a user-space ELF file through perf. @truth is its unstripped file, or NULL. */
#ifndef REPLAY_USER_SCORE_H
#define REPLAY_USER_SCORE_H

#include "user-file.h"

/* Print a line for each route and kind of probe. Returns the exit status. */
int user_score(const char *perf, const char *path, const char *truth, size_t examples,
	       unsigned int seconds);
/* Write perf.data, "expected" and a copy of the file in @folder, and print perf's options. */
int user_stage(const char *path, const char *truth, const char *folder);

#endif
