// SPDX-License-Identifier: GPL-2.0-only
/* Which samples a cut recording still holds, from its bytes alone. */
#include <linux/perf_event.h>
#include <stdlib.h>
#include "cuts.h"
#include "recording.h"

#define FRAME_HEADER_SIZE 6

/* Add the content of a compressed record's stored blocks to @plain. */
static void unpack(const struct reader *in, u64 at, u64 end, struct buffer *plain)
{
	if (!plain->size)
		at += FRAME_HEADER_SIZE;
	while (at < end) {
		u64 size = get(in, at, 3) >> 3;

		buffer_add(plain, get_bytes(in, at + 3, size), size);
		at += 3 + size;
	}
}

static void read_records(struct cut_remains *remains, const struct buffer *file, u64 at, u64 end,
			 struct buffer *plain)
{
	const struct reader in = { "a cut recording", file->data, file->size, false };

	while (at + sizeof(struct perf_event_header) <= end) {
		u64 type = get(&in, at, 4), next = at + get(&in, at + 6, 2);

		if (next > end)
			break;
		at += sizeof(struct perf_event_header);
		if (type == PERF_RECORD_SAMPLE)
			remains->samples |= 1ULL << (get(&in, at, 8) - CUT_FIRST_IP);
		else if (type == RECORD_COMPRESSED && plain)
			unpack(&in, at, next, plain);
		at = next;
	}
	remains->noticeable |= at != end;
}

static void read_stream(struct cut_remains *remains, const struct buffer *file, u64 at, u64 end)
{
	struct buffer plain = { 0 };

	read_records(remains, file, at, end, &plain);
	read_records(remains, &plain, 0, plain.size, NULL);
	free(plain.data);
}

/* Returns false if the file ends before its events are described. */
static bool read_file(struct cut_remains *remains, const struct buffer *file)
{
	const struct reader in = { "a cut recording", file->data, file->size, false };
	u64 start, end, last;

	if (file->size < FEATURES_AT || file->size < get(&in, DATA_OFFSET_AT, 8))
		return false;
	start = get(&in, DATA_OFFSET_AT, 8);
	end = start + get(&in, DATA_SIZE_AT, 8);
	/* The last entry in the table of features. */
	last = end + 16ULL * (__builtin_popcountll(get(&in, FEATURES_AT, 8)) - 1);
	remains->noticeable = end == start || last + 16 > file->size ||
			      get(&in, last, 8) + get(&in, last + 8, 8) > file->size;
	read_stream(remains, file, start, end == start || end > file->size ? file->size : end);
	return true;
}

struct cut_remains cut_read(const struct cut_form *form, const struct cut_recording *recording)
{
	const struct buffer *first = &recording->files[0];
	struct cut_remains remains = { 0 };

	if (form->pipe ? first->size <= PIPE_HEADER_SIZE : !read_file(&remains, first))
		return (struct cut_remains){ .noticeable = true };
	if (form->pipe)
		read_stream(&remains, first, PIPE_HEADER_SIZE, first->size);
	for (size_t i = 1; i <= CUT_DATA_FILES; i++)
		read_stream(&remains, &recording->files[i], 0, recording->files[i].size);
	return remains;
}
