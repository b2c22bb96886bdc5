/* SPDX-License-Identifier: GPL-2.0-only */
/* Events, programs and samples by name. Documentation/scenarios.md describes the text form. */
#ifndef REPLAY_SCENARIO_H
#define REPLAY_SCENARIO_H

#include "recording.h"

/*
 * Add the scenario in the file @path to @recording, which holds no record yet.
 * Its programs are found, or written, in @folder. Between its events and its
 * samples, @add_kernel is called with @arg.
 */
void scenario_play(const char *path, struct layout *layout, const char *folder,
		   struct recording *recording, void (*add_kernel)(void *arg), void *arg);

#endif
