/* SPDX-License-Identifier: GPL-2.0-only */
/* Which program is this, and what can run it? */
#ifndef REPLAY_IDENTIFY_H
#define REPLAY_IDENTIFY_H

/* Print "ARCHITECTURE BUILD-ID", with "unknown" and "none" for what the file lacks. */
void identify(const char *path);

#endif
