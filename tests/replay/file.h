/* SPDX-License-Identifier: GPL-2.0-only */
/* Whole files. Nothing here returns on failure. */
#ifndef REPLAY_FILE_H
#define REPLAY_FILE_H

#include <stdio.h>
#include "util.h"

/* The content of @path, decompressed if it is xz or gzip. */
struct buffer file_read(const char *path);
/* Open @path for writing, making the folders above it. */
FILE *file_create(const char *path);
void file_close(FILE *file, const char *path);
void file_write(const char *path, const struct buffer *content);
/* A new private folder, which is removed when the program ends. */
const char *scratch_folder(void);
void remove_tree(const char *path);

#endif
