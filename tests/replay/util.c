// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "util.h"

void die(const char *fmt, ...)
{
	va_list args;

	fflush(stdout);
	fprintf(stderr, "%s: ", program_invocation_short_name);
	va_start(args, fmt);
	vfprintf(stderr, fmt, args);
	va_end(args);
	fputc('\n', stderr);
	exit(EXIT_TROUBLE);
}

static void *checked(void *memory)
{
	if (!memory)
		die("out of memory");
	return memory;
}

void *zalloc(size_t size)
{
	return checked(calloc(1, size ? size : 1));
}

void *vec_push(void *at, size_t *nr, size_t *room, size_t size)
{
	char *array;

	memcpy(&array, at, sizeof(array));
	if (*nr == *room) {
		*room = *room * 2 + 16;
		array = checked(reallocarray(array, *room, size));
		memcpy(at, &array, sizeof(array));
	}
	return memset(array + (*nr)++ * size, 0, size);
}

void vec_sort(void *at, size_t nr, size_t size, int (*compare)(const void *, const void *))
{
	if (nr)
		qsort(at, nr, size, compare);
}

void buffer_add(struct buffer *buffer, const void *data, size_t size)
{
	if (buffer->size + size >= buffer->room) {
		buffer->room = (buffer->size + size) * 2 + 64;
		buffer->data = checked(realloc(buffer->data, buffer->room));
	}
	if (data)
		memcpy(buffer->data + buffer->size, data, size);
	else
		memset(buffer->data + buffer->size, 0, size);
	buffer->size += size;
	buffer->data[buffer->size] = '\0';
}

char *format(const char *fmt, ...)
{
	va_list args;
	char *text;

	va_start(args, fmt);
	if (vasprintf(&text, fmt, args) < 0)
		text = NULL;
	va_end(args);
	return checked(text);
}

bool starts_with(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

char *next_line(char **cursor)
{
	char *line = *cursor, *end = strchrnul(line, '\n');

	if (!*line)
		return NULL;
	*cursor = *end ? end + 1 : end;
	while (end > line && end[-1] == '\r')
		end--;
	*end = '\0';
	return line;
}

char *next_word(char **cursor)
{
	char *word = *cursor, *end;

	/* A layout has millions of short words, for which strspn() is slow to start. */
	while (*word == ' ' || *word == '\t')
		word++;
	for (end = word; *end && *end != ' ' && *end != '\t';)
		end++;
	if (!*word)
		return NULL;
	*cursor = *end ? end + 1 : end;
	*end = '\0';
	return word;
}

char *trim(char *text)
{
	char *end = text + strlen(text);

	while (end > text && isblank((u8)end[-1]))
		end--;
	*end = '\0';
	return text + strspn(text, " \t");
}

bool parse_hex(const char *word, u64 *value)
{
	char *end;

	if (!word || !isxdigit((u8)*word))
		return false;
	errno = 0;
	*value = strtoull(word, &end, 16);
	return !errno && !*end;
}
