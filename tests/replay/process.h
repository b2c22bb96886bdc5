/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef REPLAY_PROCESS_H
#define REPLAY_PROCESS_H

/*
 * Write a recording of one x86-64 process, from a file with these lines. Numbers are hex.
 *   pid PID
 *   map START SIZE OFFSET INODE NAME
 *   sample ADDRESS...
 */
void process_record(const char *description, const char *path);

#endif
