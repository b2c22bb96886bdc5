// SPDX-License-Identifier: GPL-2.0-only
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include "file.h"
#include "recording.h"

/* From tools/perf/Documentation/perf.data-file-format.txt. */
#define MAGIC 0x32454c4946524550ULL
#define FILE_HEADER_SIZE 104
#define ATTR_SIZE PERF_ATTR_SIZE_VER5
#define MISC_BUILD_ID_SIZE (1 << 15)
#define ATTR_BIT_SAMPLE_ID_ALL 18

enum feature { BUILD_ID = 2, HOSTNAME, OSRELEASE, VERSION, ARCH, NRCPUS, NR_FEATURES };

#define PID 1000
#define RECORDS_PER_ROUND 1024

static size_t begin_record(struct writer *out, u32 type, u16 misc)
{
	put(out, type, 4);
	put(out, misc, 2);
	put(out, 0, 2);
	return out->buffer.size - sizeof(struct perf_event_header);
}

static void end_record(struct writer *out, size_t start)
{
	put_at(out, start + offsetof(struct perf_event_header, size), out->buffer.size - start, 2);
}

static struct writer *data_of(struct recording *recording)
{
	recording->data.big_endian = recording->layout->big_endian;
	return &recording->data;
}

static void put_thread_and_time(struct recording *recording)
{
	put(&recording->data, PID, 4);
	put(&recording->data, PID, 4);
	put(&recording->data, ++recording->time, 8);
}

static void put_build_id(struct writer *out, const char *hex, bool size_first)
{
	if (!size_first)
		put_hex(out, hex, 20);
	put(out, strlen(hex) / 2, 1);
	buffer_add(&out->buffer, NULL, 3);
	if (size_first)
		put_hex(out, hex, 20);
}

static size_t put_map(struct recording *recording, const struct record *map, const char *build_id)
{
	struct writer *out = data_of(recording);
	bool is_core = starts_with(map->name, CORE);
	/* A pipe has no table of build-ids, so there each record carries its own. */
	bool inline_id = build_id && recording->pipe;
	size_t start = begin_record(out, inline_id ? PERF_RECORD_MMAP2 : PERF_RECORD_MMAP,
				    PERF_RECORD_MISC_KERNEL |
				    (inline_id ? PERF_RECORD_MISC_MMAP_BUILD_ID : 0));

	put(out, UINT32_MAX, 4);
	put(out, 0, 4);
	put(out, map->start, 8);
	put(out, map->end - map->start, 8);
	put(out, is_core ? map->start : 0, 8);
	if (inline_id) {
		put_build_id(out, build_id, true);
		put(out, 0, 8);
	} else if (build_id) {
		*PUSH(recording->build_ids) = (struct build_id){
			build_id, is_core ? CORE : map->name,
		};
	}
	return start;
}

static size_t put_ksymbol(struct writer *out, const struct record *range)
{
	size_t start = begin_record(out, PERF_RECORD_KSYMBOL, 0);

	put(out, range->start, 8);
	put(out, range->end - range->start, 4);
	put(out, PERF_RECORD_KSYMBOL_TYPE_BPF, 2);
	put(out, range->kind == RECORD_UNLOAD ? PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER : 0, 2);
	return start;
}

void recording_add(struct recording *recording, const struct record *record, const char *build_id)
{
	struct writer *out = data_of(recording);
	size_t start = record->kind == RECORD_MAP ? put_map(recording, record, build_id) :
						    put_ksymbol(out, record);

	put_text(out, record->name, 8);
	put_thread_and_time(recording);
	end_record(out, start);
}

void recording_sample(struct recording *recording, const u64 *ips, size_t nr, u64 tag)
{
	struct writer *out = data_of(recording);
	size_t start = begin_record(out, PERF_RECORD_SAMPLE, PERF_RECORD_MISC_KERNEL);

	put(out, ips[0], 8);
	put_thread_and_time(recording);
	if (recording->callchains) {
		put(out, nr + 1, 8);
		put(out, PERF_CONTEXT_KERNEL, 8);
		for (size_t i = 0; i < nr; i++)
			put(out, ips[i], 8);
	}
	put(out, tag, 8);
	end_record(out, start);
	if (recording->time % RECORDS_PER_ROUND == 0)
		end_record(out, begin_record(out, RECORD_FINISHED_ROUND, 0));
}

static void put_attr(struct writer *out, const struct recording *recording)
{
	size_t start = out->buffer.size;

	put(out, PERF_TYPE_SOFTWARE, 4);
	put(out, ATTR_SIZE, 4);
	put(out, PERF_COUNT_SW_CPU_CLOCK, 8);
	put(out, 1, 8);
	put(out, PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_WEIGHT |
		 (recording->callchains ? PERF_SAMPLE_CALLCHAIN : 0), 8);
	put(out, 0, 8);
	/* Big-endian compilers fill a bit field from the top. */
	put(out, 1ULL << (out->big_endian ? 63 - ATTR_BIT_SAMPLE_ID_ALL : ATTR_BIT_SAMPLE_ID_ALL), 8);
	buffer_add(&out->buffer, NULL, start + ATTR_SIZE - out->buffer.size);
}

static void put_string(struct writer *out, const char *text)
{
	put(out, align_up(strlen(text) + 1, 64), 4);
	put_text(out, text, 64);
}

static void put_feature(struct writer *out, const struct recording *recording, enum feature feature)
{
	const struct layout *layout = recording->layout;

	if (feature == BUILD_ID) {
		FOR_EACH(id, recording->build_ids) {
			size_t start = begin_record(out, 0,
						    PERF_RECORD_MISC_KERNEL | MISC_BUILD_ID_SIZE);

			put(out, UINT32_MAX, 4);
			put_build_id(out, id->hex, false);
			put_text(out, id->name, 64);
			end_record(out, start);
		}
	} else if (feature == OSRELEASE) {
		put_string(out, layout->release ? layout->release : "0.0.0-replay");
	} else if (feature == ARCH) {
		put_string(out, layout->arch);
	} else if (feature == NRCPUS) {
		put(out, 1, 4);
		put(out, 1, 4);
	} else {
		put_string(out, "perf-replay");
	}
}

static void put_pipe(struct writer *out, const struct recording *recording)
{
	size_t start;

	put(out, PIPE_HEADER_SIZE, 8);
	start = begin_record(out, RECORD_HEADER_ATTR, 0);
	put_attr(out, recording);
	put(out, 1, 8);
	end_record(out, start);
	for (enum feature feature = HOSTNAME; feature < NR_FEATURES; feature++) {
		start = begin_record(out, RECORD_HEADER_FEATURE, 0);
		put(out, feature, 8);
		put_feature(out, recording, feature);
		buffer_add(&out->buffer, NULL, align_up(out->buffer.size, 8) - out->buffer.size);
		end_record(out, start);
	}
	buffer_add(&out->buffer, recording->data.buffer.data, recording->data.buffer.size);
}

static void put_file(struct writer *out, const struct recording *recording)
{
	const size_t entry_size = ATTR_SIZE + 16, word = recording->layout->is_64_bit ? 8 : 4;
	enum feature first = recording->build_ids.nr ? BUILD_ID : HOSTNAME;
	size_t table;

	put(out, FILE_HEADER_SIZE, 8);
	put(out, entry_size, 8);
	put(out, FILE_HEADER_SIZE, 8);
	put(out, entry_size, 8);
	put(out, FILE_HEADER_SIZE + entry_size, 8);
	put(out, recording->data.buffer.size, 8);
	buffer_add(&out->buffer, NULL, 16);
	/* The bitmap of features is an array of the recorder's longs. */
	put(out, (1U << NR_FEATURES) - (1U << first), word);
	buffer_add(&out->buffer, NULL, 32 - word);
	put_attr(out, recording);
	buffer_add(&out->buffer, NULL, 16);
	buffer_add(&out->buffer, recording->data.buffer.data, recording->data.buffer.size);

	table = out->buffer.size;
	buffer_add(&out->buffer, NULL, (size_t)(NR_FEATURES - first) * 16);
	for (enum feature feature = first; feature < NR_FEATURES; feature++, table += 16) {
		size_t start = out->buffer.size;

		put_feature(out, recording, feature);
		put_at(out, table, start, 8);
		put_at(out, table + 8, out->buffer.size - start, 8);
	}
}

void recording_write(struct recording *recording, const char *path)
{
	struct writer out = { .big_endian = recording->layout->big_endian };

	put(&out, MAGIC, 8);
	if (recording->pipe)
		put_pipe(&out, recording);
	else
		put_file(&out, recording);
	file_write(path, &out.buffer);
	free(out.buffer.data);
	free(recording->data.buffer.data);
	free(recording->build_ids.at);
}
