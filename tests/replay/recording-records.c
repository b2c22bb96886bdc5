// SPDX-License-Identifier: GPL-2.0-only
/* The records in a perf.data. */
#include <linux/perf_event.h>
#include <string.h>
#include "recording.h"

#define PID 1000
#define PERIOD 1000
#define RECORDS_PER_ROUND 1024
/* In struct perf_branch_entry. */
#define BRANCH_PREDICTED 1
#define BRANCH_CYCLES 4

size_t begin_record(struct writer *out, u32 type, u16 misc)
{
	put(out, type, 4);
	put(out, misc, 2);
	put(out, 0, 2);
	return out->buffer.size - sizeof(struct perf_event_header);
}

void end_record(struct writer *out, size_t start)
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

static void put_sample_id(struct recording *recording)
{
	put_thread_and_time(recording);
	if (recording->events.nr)
		put(&recording->data, 1, 8);
}

void put_build_id(struct writer *out, const char *hex, bool size_first)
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
	put_sample_id(recording);
	end_record(out, start);
}

void recording_lost(struct recording *recording)
{
	struct writer *out = data_of(recording);
	size_t start = begin_record(out, PERF_RECORD_LOST, 0);

	put(out, 1, 8);
	put(out, 1, 8);
	put_sample_id(recording);
	end_record(out, start);
}

void recording_add_program(struct recording *recording, const char *path, u64 start, u64 size)
{
	struct writer *out = data_of(recording);
	size_t record = begin_record(out, PERF_RECORD_COMM, 0);

	put(out, PID, 4);
	put(out, PID, 4);
	put_text(out, "work", 8);
	put_sample_id(recording);
	end_record(out, record);

	record = begin_record(out, PERF_RECORD_MMAP, PERF_RECORD_MISC_USER);
	put(out, PID, 4);
	put(out, PID, 4);
	put(out, start, 8);
	put(out, size, 8);
	put(out, 0, 8);
	put_text(out, path, 8);
	put_sample_id(recording);
	end_record(out, record);
}

u64 recording_sample_type(const struct recording *recording)
{
	u64 raw = 0;

	FOR_EACH(event, recording->events)
		raw |= event->type == PERF_TYPE_TRACEPOINT ? PERF_SAMPLE_RAW : 0;
	return raw | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_WEIGHT |
	       (recording->events.nr ? PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_PERIOD : 0) |
	       (recording->callchains ? PERF_SAMPLE_CALLCHAIN : 0) |
	       (recording->branches ? PERF_SAMPLE_BRANCH_STACK : 0) |
	       (recording->memory ? PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC : 0);
}

/* The samples of a whole group carry counters if one of its events asks for them. */
bool recording_has_counters(const struct recording *recording, size_t event)
{
	const struct event *events = recording->events.at;

	while (event && events[event].is_member)
		event--;
	for (size_t i = event; i < recording->events.nr && (i == event || events[i].is_member); i++) {
		if (events[i].has_counters)
			return true;
	}
	return false;
}

static void put_chain(struct writer *out, const struct sample *sample)
{
	size_t contexts = !!sample->kernel_depth + (sample->depth > sample->kernel_depth);

	put(out, sample->depth + (sample->interrupted ? sample->depth : contexts), 8);
	for (size_t i = 0; i < sample->depth; i++) {
		if (!i || i == sample->kernel_depth || sample->interrupted)
			put(out, i < sample->kernel_depth ? PERF_CONTEXT_KERNEL : PERF_CONTEXT_USER, 8);
		put(out, sample->chain[i], 8);
	}
}

static void put_branches(struct writer *out, const struct sample *sample, bool counters)
{
	put(out, sample->nr_branches, 8);
	for (size_t i = 0; i < sample->nr_branches; i++) {
		const struct branch *branch = &sample->branches[i];

		put(out, branch->from, 8);
		put(out, branch->to, 8);
		put(out, bit_field(out, 1, BRANCH_PREDICTED, 1) |
			 bit_field(out, branch->cycles & UINT16_MAX, BRANCH_CYCLES, 16), 8);
	}
	for (size_t i = 0; counters && i < sample->nr_branches; i++)
		put(out, sample->branches[i].counters, 8);
}

void recording_sample(struct recording *recording, const struct sample *sample)
{
	struct writer *out = data_of(recording);
	size_t start = begin_record(out, PERF_RECORD_SAMPLE, sample->kernel_depth ?
				    PERF_RECORD_MISC_KERNEL : PERF_RECORD_MISC_USER);

	if (recording->events.nr)
		put(out, sample->event + 1, 8);
	put(out, sample->chain[0], 8);
	put_thread_and_time(recording);
	if (recording->memory)
		put(out, sample->data, 8);
	if (recording->events.nr)
		put(out, PERIOD, 8);
	if (recording->callchains)
		put_chain(out, sample);
	if (recording_sample_type(recording) & PERF_SAMPLE_RAW) {
		put(out, 12, 4);
		put(out, recording->events.at[sample->event].config, 2);
		put(out, 0, 2);
		put(out, PID, 4);
		put(out, 0, 4);
	}
	if (recording->branches)
		put_branches(out, sample, recording_has_counters(recording, sample->event));
	put(out, sample->weight, 8);
	if (recording->memory)
		put(out, PERF_MEM_S(OP, LOAD) | PERF_MEM_S(LVL, L1) | PERF_MEM_S(LVL, HIT), 8);
	end_record(out, start);
	if (recording->time % RECORDS_PER_ROUND == 0)
		recording_end_round(recording);
}

void recording_end_round(struct recording *recording)
{
	end_record(&recording->data, begin_record(data_of(recording), RECORD_FINISHED_ROUND, 0));
}
