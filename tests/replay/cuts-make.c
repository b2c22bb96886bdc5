// SPDX-License-Identifier: GPL-2.0-only
/* The reconstructed recordings that are cut. Each byte costs a run of perf, so they are tiny. */
#include <stdlib.h>
#include "cuts.h"
#include "file.h"
#include "recording.h"

#define SAMPLES_PER_FILE 3
/* So that samples lie across the ends of compressed records, and no padding is needed. */
#define FIRST_BLOCK 63
#define BLOCK 69

enum { NRCPUS = 7, DIR_FORMAT = 24, COMPRESSED = 27 };

static const struct layout machine = { .arch = "x86_64", .is_64_bit = true };

/* What recording_write() makes of no records. */
static struct buffer empty_recording(const struct cut_form *form)
{
	struct recording recording = {
		.layout = &machine, .pipe = form->pipe, .compressed = form->compressed,
	};
	char *path = format("%s/empty.data", scratch_folder());
	struct buffer content;

	recording_write(&recording, path);
	content = file_read(path);
	free(path);
	return content;
}

/* A zstd frame (RFC 8878) of stored blocks, with a record for each. */
static void put_blocks(struct writer *out, const struct buffer *data)
{
	for (size_t done = 0, size; done < data->size; done += size) {
		size_t start = begin_record(out, RECORD_COMPRESSED, 0);

		size = done ? BLOCK : FIRST_BLOCK;
		if (size > data->size - done)
			size = data->size - done;
		if (!done)
			put(out, 0x3800fd2fb528, 6);
		put(out, size << 3, 3);
		buffer_add(&out->buffer, data->data + done, size);
		while (out->buffer.size % 8)
			put(out, 0, 3);
		end_record(out, start);
	}
}

/* Move the records of @recording to @out. */
static void put_records(struct writer *out, struct recording *recording, bool compressed)
{
	struct buffer *data = &recording->data.buffer;

	if (compressed)
		put_blocks(out, data);
	else
		buffer_add(&out->buffer, data->data, data->size);
	data->size = 0;
}

static void add_samples(struct recording *recording, size_t group)
{
	for (size_t i = 0; i < SAMPLES_PER_FILE; i++) {
		u64 ip = CUT_FIRST_IP + group * SAMPLES_PER_FILE + i;

		recording_sample(recording, &(struct sample){ .chain = &ip, .depth = 1 });
	}
}

static void put_features(struct writer *out, const struct cut_form *form, size_t data_offset)
{
	const struct {
		bool wanted;
		unsigned int bit;
		size_t nr;
		u32 words[5];
	} features[] = {
		{ true, NRCPUS, 2, { 1, 1 } },
		{ form->directory, DIR_FORMAT, 2, { 1, 0 } },
		{ form->compressed, COMPRESSED, 5, { 0, 1, 1, 1, 4096 } },
	};
	size_t table = out->buffer.size;
	u64 bits = 0;

	for (size_t i = 0; i < ARRAY_SIZE(features); i++)
		bits |= (u64)features[i].wanted << features[i].bit;
	put_at(out, FEATURES_AT, bits, 8);
	if (form->unfinished)
		return;

	put_at(out, DATA_SIZE_AT, table - data_offset, 8);
	buffer_add(&out->buffer, NULL, (size_t)__builtin_popcountll(bits) * 16);
	for (size_t i = 0; i < ARRAY_SIZE(features); i++) {
		if (!features[i].wanted)
			continue;
		put_at(out, table, out->buffer.size, 8);
		put_at(out, table + 8, features[i].nr * 4, 8);
		table += 16;
		for (size_t word = 0; word < features[i].nr; word++)
			put(out, features[i].words[word], 4);
	}
}

struct cut_recording cut_make(const struct cut_form *form)
{
	struct recording recording = { .layout = &machine };
	struct writer out = { .buffer = empty_recording(form) };
	struct reader in = { form->name, out.buffer.data, out.buffer.size, false };
	size_t data_offset = form->pipe ? out.buffer.size : get(&in, DATA_OFFSET_AT, 8);
	struct cut_recording made = { 0 };

	out.buffer.size = data_offset;
	recording_add_program(&recording, "//anon", CUT_FIRST_IP, 4096);
	put_records(&out, &recording, false);
	for (size_t i = 0; i < CUT_DATA_FILES; i++) {
		struct writer file = { 0 };

		add_samples(&recording, i);
		if (form->directory)
			put_records(&file, &recording, form->compressed);
		else
			recording_end_round(&recording);
		made.files[1 + i] = file.buffer;
	}
	put_records(&out, &recording, form->compressed);
	if (!form->pipe)
		put_features(&out, form, data_offset);
	made.files[0] = out.buffer;
	free(recording.data.buffer.data);
	return made;
}
