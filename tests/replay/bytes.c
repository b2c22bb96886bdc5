// SPDX-License-Identifier: GPL-2.0-only
#include <elf.h>
#include <stdio.h>
#include <string.h>
#include "bytes.h"

void put_at(struct writer *out, size_t offset, u64 value, size_t size)
{
	for (size_t i = 0; i < size; i++, value >>= 8)
		out->buffer.data[offset + (out->big_endian ? size - 1 - i : i)] = (char)value;
}

void put(struct writer *out, u64 value, size_t size)
{
	buffer_add(&out->buffer, NULL, size);
	put_at(out, out->buffer.size - size, value, size);
}

void put_text(struct writer *out, const char *text, size_t align)
{
	size_t length = strlen(text);

	buffer_add(&out->buffer, text, length);
	buffer_add(&out->buffer, NULL, align_up(length + 1, align) - length);
}

void put_hex(struct writer *out, const char *hex, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		char digits[3] = { 0 };
		u64 byte = 0;

		if (2 * i + 1 < strlen(hex))
			memcpy(digits, hex + 2 * i, 2);
		parse_hex(digits, &byte);
		put(out, byte, 1);
	}
}

const char *get_bytes(const struct reader *in, u64 offset, u64 size)
{
	if (offset > in->size || size > in->size - offset)
		die("%s is damaged or cut short", in->what);
	return in->data + offset;
}

u64 get(const struct reader *in, u64 offset, size_t size)
{
	const u8 *bytes = (const u8 *)get_bytes(in, offset, size);
	u64 value = 0;

	for (size_t i = 0; i < size; i++)
		value = value << 8 | bytes[in->big_endian ? i : size - 1 - i];
	return value;
}

char *get_build_id(const struct reader *notes)
{
	for (u64 at = 0; at + 12 <= notes->size;) {
		u64 name_size = get(notes, at, 4), size = get(notes, at + 4, 4);
		u64 content = at + 12 + align_up(name_size, 4);

		if (get(notes, at + 8, 4) == NT_GNU_BUILD_ID && name_size == 4 && size <= 20 &&
		    !memcmp(get_bytes(notes, at + 12, 4), "GNU", 4)) {
			char *hex = zalloc(2 * size + 1);

			for (u64 i = 0; i < size; i++)
				snprintf(hex + 2 * i, 3, "%02x", (u8)get(notes, content + i, 1));
			return hex;
		}
		at = content + align_up(size, 4);
	}
	return NULL;
}
