/* SPDX-License-Identifier: GPL-2.0-only */
/* Can this machine sample a process? The kernel is asked, and no perf. */
#ifndef REPLAY_EVENTS_H
#define REPLAY_EVENTS_H

#include <stdbool.h>

/* Whether we may sample ourselves, with @kernel also in the kernel. If not, print why. */
bool events_work(bool kernel);

#endif
