// SPDX-License-Identifier: GPL-2.0-only
/* What stands around the records: the header, the events and the features. */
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
#define BRANCH_COUNTERS (1 << 19)

/* From RFC 8878. */
#define ZSTD_MAGIC 0xfd2fb528
#define ZSTD_WINDOW_128K 0x38
#define CHUNK 0x8000

enum feature {
	TRACING_DATA = 1, BUILD_ID, HOSTNAME, OSRELEASE, VERSION, ARCH, NRCPUS, EVENT_DESC = 12,
	BRANCH_STACK = 15, PMU_MAPPINGS, GROUP_DESC, COMPRESSED = 27, CPU_PMU_CAPS, CLOCK_DATA,
	NR_FEATURES,
};

static size_t nr_events(const struct recording *recording)
{
	return recording->events.nr ? recording->events.nr : 1;
}

static void put_attr(struct writer *out, const struct recording *recording, size_t index)
{
	static const struct event clock = {
		.type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_CPU_CLOCK,
	};
	const struct event *event = recording->events.nr ? &recording->events.at[index] : &clock;
	size_t start = out->buffer.size;

	put(out, event->type, 4);
	put(out, ATTR_SIZE, 4);
	put(out, event->config, 8);
	put(out, 1, 8);
	put(out, recording_sample_type(recording), 8);
	put(out, 0, 8);
	put(out, bit_field(out, 1, ATTR_BIT_SAMPLE_ID_ALL, 1), 8);
	buffer_add(&out->buffer, NULL, start + ATTR_SIZE - out->buffer.size);
	if (recording->branches)
		put_at(out, start + offsetof(struct perf_event_attr, branch_sample_type),
		       PERF_SAMPLE_BRANCH_ANY | (event->has_counters ? BRANCH_COUNTERS : 0), 8);
}

static void put_string(struct writer *out, const char *text)
{
	put(out, align_up(strlen(text) + 1, 64), 4);
	put_text(out, text, 64);
}

static u32 features(const struct recording *recording)
{
	u32 bits = (2U << NRCPUS) - (1U << HOSTNAME);

	FOR_EACH(event, recording->events)
		bits |= 1U << EVENT_DESC | (u32)event->is_member << GROUP_DESC |
			(u32)event->has_counters << CPU_PMU_CAPS |
			(u32)(event->type == PERF_TYPE_TRACEPOINT) << TRACING_DATA;
	return bits | (u32)!!recording->build_ids.nr << BUILD_ID |
	       (u32)recording->branches << BRANCH_STACK | (u32)!!recording->pmus.nr << PMU_MAPPINGS |
	       (u32)recording->compressed << COMPRESSED | (u32)!!recording->day << CLOCK_DATA;
}

static void put_build_ids(struct writer *out, const struct recording *recording)
{
	FOR_EACH(id, recording->build_ids) {
		size_t start = begin_record(out, 0, PERF_RECORD_MISC_KERNEL | MISC_BUILD_ID_SIZE);

		put(out, UINT32_MAX, 4);
		put_build_id(out, id->hex, false);
		put_text(out, id->name, 64);
		end_record(out, start);
	}
}

static void put_events(struct writer *out, const struct recording *recording)
{
	put(out, recording->events.nr, 4);
	put(out, ATTR_SIZE, 4);
	for (size_t i = 0; i < recording->events.nr; i++) {
		put_attr(out, recording, i);
		put(out, 1, 4);
		put_string(out, recording->events.at[i].name);
		put(out, i + 1, 8);
	}
}

static void put_groups(struct writer *out, const struct recording *recording)
{
	size_t count_at = out->buffer.size, groups = 0;

	put(out, 0, 4);
	for (size_t leader = 0, next; leader < recording->events.nr; leader = next) {
		next = leader + 1;
		while (next < recording->events.nr && recording->events.at[next].is_member)
			next++;
		if (next == leader + 1)
			continue;
		put_string(out, "{anon_group}");
		put(out, leader, 4);
		put(out, next - leader, 4);
		put_at(out, count_at, ++groups, 4);
	}
}

static void put_feature(struct writer *out, const struct recording *recording, enum feature feature)
{
	const struct layout *layout = recording->layout;

	switch (feature) {
	case TRACING_DATA:
		put_tracing_data(out, recording);
		break;
	case BUILD_ID:
		put_build_ids(out, recording);
		break;
	case OSRELEASE:
		put_string(out, layout->release ? layout->release : "0.0.0-replay");
		break;
	case ARCH:
		put_string(out, layout->arch);
		break;
	case NRCPUS:
		put(out, 1, 4);
		put(out, 1, 4);
		break;
	case EVENT_DESC:
		put_events(out, recording);
		break;
	case BRANCH_STACK:
		break;
	case PMU_MAPPINGS:
		put(out, recording->pmus.nr, 4);
		FOR_EACH(pmu, recording->pmus) {
			put(out, pmu->type, 4);
			put_string(out, pmu->name);
		}
		break;
	case GROUP_DESC:
		put_groups(out, recording);
		break;
	case COMPRESSED:
		/* The version, zstd, the level, the ratio, and the room to decompress into. */
		put(out, 0, 4);
		for (int i = 0; i < 3; i++)
			put(out, 1, 4);
		put(out, 4ULL * CHUNK, 4);
		break;
	case CPU_PMU_CAPS:
		put(out, 2, 4);
		put_string(out, "branch_counter_nr");
		put_string(out, "4");
		put_string(out, "branch_counter_width");
		put_string(out, (char[]){ '0' + COUNTER_WIDTH, '\0' });
		break;
	case CLOCK_DATA:
		/* The version, CLOCK_MONOTONIC, and one moment on both clocks. */
		put(out, 1, 4);
		put(out, 1, 4);
		put(out, recording->day, 8);
		put(out, 0, 8);
		break;
	default:
		put_string(out, "perf-replay");
	}
}

/* One zstd frame that never ends, as perf writes it, but of blocks that are only stored. */
static void put_compressed(struct writer *out, const struct buffer *data)
{
	for (size_t done = 0, size; done < data->size; done += size) {
		size_t start = begin_record(out, RECORD_COMPRESSED, 0);
		struct writer frame = { 0 };

		size = data->size - done < CHUNK ? data->size - done : CHUNK;
		if (!done) {
			put(&frame, ZSTD_MAGIC, 4);
			put(&frame, ZSTD_WINDOW_128K << 8, 2);
		}
		put(&frame, size << 3, 3);
		buffer_add(&frame.buffer, data->data + done, size);
		/* Empty blocks keep the next record aligned. */
		while (frame.buffer.size % 8)
			put(&frame, 0, 3);
		buffer_add(&out->buffer, frame.buffer.data, frame.buffer.size);
		end_record(out, start);
		free(frame.buffer.data);
	}
}

static void put_records(struct writer *out, const struct recording *recording)
{
	if (recording->compressed)
		put_compressed(out, &recording->data.buffer);
	else
		buffer_add(&out->buffer, recording->data.buffer.data, recording->data.buffer.size);
}

static void put_pipe(struct writer *out, const struct recording *recording)
{
	size_t start;

	put(out, PIPE_HEADER_SIZE, 8);
	for (size_t i = 0; i < nr_events(recording); i++) {
		start = begin_record(out, RECORD_HEADER_ATTR, 0);
		put_attr(out, recording, i);
		put(out, i + 1, 8);
		end_record(out, start);
	}
	for (enum feature feature = HOSTNAME; feature < NR_FEATURES; feature++) {
		if (!(features(recording) >> feature & 1))
			continue;
		start = begin_record(out, RECORD_HEADER_FEATURE, 0);
		put(out, feature, 8);
		put_feature(out, recording, feature);
		buffer_add(&out->buffer, NULL, align_up(out->buffer.size, 8) - out->buffer.size);
		end_record(out, start);
	}
	put_records(out, recording);
}

static void put_file(struct writer *out, const struct recording *recording)
{
	const size_t entry_size = ATTR_SIZE + 16, word = recording->layout->is_64_bit ? 8 : 4;
	const size_t nr = nr_events(recording), attrs = FILE_HEADER_SIZE + nr * 8;
	const size_t data = attrs + nr * entry_size;
	size_t data_size_at, table;

	put(out, FILE_HEADER_SIZE, 8);
	put(out, entry_size, 8);
	put(out, attrs, 8);
	put(out, nr * entry_size, 8);
	put(out, data, 8);
	data_size_at = out->buffer.size;
	buffer_add(&out->buffer, NULL, 24);
	/* The bitmap of features is an array of the recorder's longs. */
	put(out, features(recording), word);
	buffer_add(&out->buffer, NULL, 32 - word);
	for (size_t i = 0; i < nr; i++)
		put(out, i + 1, 8);
	for (size_t i = 0; i < nr; i++) {
		put_attr(out, recording, i);
		put(out, FILE_HEADER_SIZE + i * 8, 8);
		put(out, 8, 8);
	}
	put_records(out, recording);

	table = out->buffer.size;
	put_at(out, data_size_at, table - data, 8);
	buffer_add(&out->buffer, NULL, (size_t)__builtin_popcount(features(recording)) * 16);
	for (enum feature feature = TRACING_DATA; feature < NR_FEATURES; feature++) {
		size_t start = out->buffer.size;

		if (!(features(recording) >> feature & 1))
			continue;
		put_feature(out, recording, feature);
		put_at(out, table, start, 8);
		put_at(out, table + 8, out->buffer.size - start, 8);
		table += 16;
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
	free(recording->events.at);
	free(recording->pmus.at);
}
