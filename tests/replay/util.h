/* SPDX-License-Identifier: GPL-2.0-only */
/* Memory, strings and errors. Nothing here returns on failure. */
#ifndef REPLAY_UTIL_H
#define REPLAY_UTIL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;

#define EXIT_MISSES 1
#define EXIT_TROUBLE 2

#define ARRAY_SIZE(a) (sizeof(a) / sizeof((a)[0]))
#define __printf(a, b) __attribute__((format(printf, a, b)))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* A growing array. PUSH() yields a new, zeroed last element. */
#define VEC(type) struct { type *at; size_t nr, room; }
#define PUSH(v) ((__typeof__((v).at))vec_push(&(v).at, &(v).nr, &(v).room, sizeof(*(v).at)))
#define FOR_EACH(p, v) \
	for (__typeof__(*(v).at) *p = (v).at; (v).nr && p != (v).at + (v).nr; p++)
#define SORT(v, compare) vec_sort((v).at, (v).nr, sizeof(*(v).at), compare)

void *vec_push(void *at, size_t *nr, size_t *room, size_t size);
void vec_sort(void *at, size_t nr, size_t size, int (*compare)(const void *, const void *));

/* Bytes, always followed by a NUL that @size does not count. */
struct buffer {
	char *data;
	size_t size, room;
};

/* Append @size bytes, or zeros if @data is NULL. */
void buffer_add(struct buffer *buffer, const void *data, size_t size);

_Noreturn __printf(1, 2) void die(const char *fmt, ...);
void *zalloc(size_t size);
__printf(1, 2) char *format(const char *fmt, ...);
bool starts_with(const char *text, const char *prefix);

/* Cut the next line, without its line end, or word off @cursor. NULL if none is left. */
char *next_line(char **cursor);
char *next_word(char **cursor);
/* @text without the blanks around it. */
char *trim(char *text);
bool parse_hex(const char *word, u64 *value);

static inline u64 align_up(u64 value, u64 to)
{
	return (value + to - 1) / to * to;
}

#endif
