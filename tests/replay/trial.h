/* SPDX-License-Identifier: GPL-2.0-only */
/* One run of a command short of memory, and what became of it. */
#ifndef REPLAY_TRIAL_H
#define REPLAY_TRIAL_H

#include "util.h"

struct command {
	char **argv;
	const char *input;
	unsigned int seconds;
};

struct trial {
	const char *injector;	/* to preload, or NULL */
	const char *site;	/* to fail; with NULL, all are logged */
	bool always;		/* fail it each time, not only the first */
	u64 limit;		/* bytes of address space, or 0 */

	int status;		/* as from waitpid() */
	struct buffer output, errors, log;
};

/* The outcomes from CRASH on are faults. */
enum outcome {
	UNHARMED, CLEAR_MESSAGE, CRASH, HANG, WRONG_OUTPUT, FALSE_MESSAGE, NO_MESSAGE, NR_OUTCOMES,
};

void trial_run(struct trial *trial, const struct command *command);
enum outcome trial_judge(const struct trial *trial, const struct trial *healthy);
bool trial_names_memory(const struct trial *trial, const struct trial *healthy);
void trial_free(struct trial *trial);

#endif
