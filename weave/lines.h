/* SPDX-License-Identifier: GPL-2.0-only */
/* Lists of lines. The program is short-lived and shares them freely, so none is ever freed. */
#ifndef WEAVE_LINES_H
#define WEAVE_LINES_H

#include <stdio.h>
#include "util.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

struct lines {
	const char **at;
	size_t nr, room;
};

struct lines lines_read(const char *path);
/* A file that is not there has no lines. */
struct lines lines_read_if_there(const char *path);
struct lines lines_split(char *text);
/* The words of that line. */
struct lines lines_words(const char *line);
void lines_print(FILE *out, const char *prefix, struct lines lines);
void lines_write(const char *path, struct lines lines);
void lines_append(struct lines *to, struct lines more);
/* A copy of those from @start up to @end. */
struct lines lines_slice(struct lines lines, size_t start, size_t end);
bool lines_equal(struct lines a, struct lines b);
/* The index of the first that is @text, or the number of lines. */
size_t lines_find(struct lines lines, const char *text);
bool lines_have(struct lines lines, const char *text);
/* For each line of @a, its index in @b along their longest common subsequence, or -1. */
long *lines_align(struct lines a, struct lines b);
/* It says more than a blank line or a brace does. */
bool is_telling(const char *line);

#endif
