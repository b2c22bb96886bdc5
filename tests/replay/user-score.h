/* SPDX-License-Identifier: GPL-2.0-only */
/* Replaying a user-space ELF file through perf. @truth is its unstripped file, or NULL. */
#ifndef REPLAY_USER_SCORE_H
#define REPLAY_USER_SCORE_H

#include "user-probes.h"

/* Where the file's first byte is mapped. */
#define MAP_START 0x40000000

/* Print a line for each route and kind of probe. Returns the exit status. */
int user_score(const char *perf, const char *path, const char *truth, size_t examples,
	       unsigned int seconds);
/* Write perf.data, "expected" and a copy of the file in @folder, and print perf's options. */
int user_stage(const char *path, const char *truth, const char *folder);
/* Write @recording, with samples all over the functions of @path, and print their addresses. */
void user_spread(const char *path, const char *truth, const char *name, const char *recording);

/* Without a @truth, the second file is the first once more. */
void user_open_both(struct user_file files[2], const char *path, const char *truth);
/* Write perf.data, and the file as /code under the --symfs "root". */
void user_write_stage(const char *folder, const struct user_probes *probes, bool with_truth);

#endif
