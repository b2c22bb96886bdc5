/* SPDX-License-Identifier: GPL-2.0-only */
/* Running a command short of memory, again and again. Both return an exit status. */
#ifndef REPLAY_SWEEP_H
#define REPLAY_SWEEP_H

#include "trial.h"

int sweep_sites(const struct command *command);
int sweep_limits(const struct command *command);

#endif
