/* SPDX-License-Identifier: GPL-2.0-only */
/* Integers in the byte order of a layout, whatever this machine's is. */
#ifndef REPLAY_BYTES_H
#define REPLAY_BYTES_H

#include "util.h"

struct writer {
	struct buffer buffer;
	bool big_endian;
};

struct reader {
	const char *what;	/* for the message when a read is out of bounds */
	const char *data;
	size_t size;
	bool big_endian;
};

void put(struct writer *out, u64 value, size_t size);
void put_at(struct writer *out, size_t offset, u64 value, size_t size);
/* @text, a NUL, and zeros up to a multiple of @align. */
void put_text(struct writer *out, const char *text, size_t align);
/* The bytes that @hex spells, and zeros up to @size. */
void put_hex(struct writer *out, const char *hex, size_t size);

/* @value as a field of a 64-bit C bit field, which big-endian compilers fill from the top. */
static inline u64 bit_field(const struct writer *out, u64 value, unsigned int before,
			    unsigned int width)
{
	return value << (out->big_endian ? 64 - before - width : before);
}

const char *get_bytes(const struct reader *in, u64 offset, u64 size);
u64 get(const struct reader *in, u64 offset, size_t size);
/* The GNU build-id among ELF notes, in hex, or NULL. Free it. */
char *get_build_id(const struct reader *notes);

#endif
