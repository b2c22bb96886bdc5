// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>
#include "file.h"
#include "lines.h"

struct lines lines_split(char *text)
{
	struct lines lines = {};

	for (char *line; text && (line = next_line(&text));)
		*PUSH(lines) = line;
	return lines;
}

struct lines lines_read(const char *path)
{
	return lines_split(file_read(path).data);
}

struct lines lines_read_if_there(const char *path)
{
	return access(path, F_OK) ? (struct lines){} : lines_read(path);
}

struct lines lines_words(const char *line)
{
	char *cursor = format("%s", line);
	struct lines words = {};

	for (char *word; (word = next_word(&cursor));)
		*PUSH(words) = word;
	return words;
}

void lines_print(FILE *out, const char *prefix, struct lines lines)
{
	FOR_EACH(line, lines)
		fprintf(out, "%s%s\n", prefix, *line);
}

void lines_write(const char *path, struct lines lines)
{
	FILE *out = file_create(path);

	lines_print(out, "", lines);
	file_close(out, path);
}

void lines_append(struct lines *to, struct lines more)
{
	FOR_EACH(line, more)
		*PUSH(*to) = *line;
}

struct lines lines_slice(struct lines lines, size_t start, size_t end)
{
	struct lines slice = {};

	for (size_t i = start; i < end && i < lines.nr; i++)
		*PUSH(slice) = lines.at[i];
	return slice;
}

bool lines_equal(struct lines a, struct lines b)
{
	if (a.nr != b.nr)
		return false;
	for (size_t i = 0; i < a.nr; i++) {
		if (strcmp(a.at[i], b.at[i]))
			return false;
	}
	return true;
}

size_t lines_find(struct lines lines, const char *text)
{
	size_t i = 0;

	while (i < lines.nr && strcmp(lines.at[i], text))
		i++;
	return i;
}

bool lines_have(struct lines lines, const char *text)
{
	return lines_find(lines, text) < lines.nr;
}

long *lines_align(struct lines a, struct lines b)
{
	/* How much a's lines from i on have in common with b's from j on. Telling ones weigh more. */
	u32 (*common)[b.nr + 1] = zalloc((a.nr + 1) * sizeof(*common));
	long *partner = zalloc(a.nr * sizeof(*partner));

	for (size_t i = a.nr; i--;) {
		u32 weight = is_telling(a.at[i]) ? 4 : 1;

		for (size_t j = b.nr; j--;) {
			common[i][j] = strcmp(a.at[i], b.at[j]) ?
				MAX(common[i + 1][j], common[i][j + 1]) :
				common[i + 1][j + 1] + weight;
		}
	}
	for (size_t i = 0, j = 0; i < a.nr;) {
		if (j < b.nr && !strcmp(a.at[i], b.at[j]))
			partner[i++] = j++;
		else if (j == b.nr || common[i + 1][j] >= common[i][j + 1])
			partner[i++] = -1;
		else
			j++;
	}
	free(common);
	return partner;
}

bool is_telling(const char *line)
{
	int letters = 0;

	while (*line && letters < 2)
		letters += !!isalnum((u8)*line++);
	return letters == 2;
}
