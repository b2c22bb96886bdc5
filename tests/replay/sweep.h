/* SPDX-License-Identifier: GPL-2.0-only */
/* Running a command short of memory, again and again. Both return an exit status. */
#ifndef REPLAY_SWEEP_H
#define REPLAY_SWEEP_H

#include "trial.h"

/*
 * @then, unless NULL, is a line of shell that runs after each success, with all the memory it
 * wants. What it prints counts as the command's output.
 * @beyond lists other arguments for the program, as in "A B;C". The sites that those reach are left
 * out. Of the others, every @stride-th is failed, and @seed chooses which.
 * @stock, unless NULL, is another build of the program, which must not get over a failure that this
 * one does not. Their sites are paired by the names of functions, so neither may be optimized.
 */
int sweep_sites(const struct command *command, const char *then, const char *beyond,
		const char *stock, size_t stride, size_t seed);
int sweep_limits(const struct command *command, const char *then);

#endif
