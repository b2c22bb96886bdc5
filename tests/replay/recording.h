/* SPDX-License-Identifier: GPL-2.0-only */
/* The perf.data format, in a layout's word size and byte order. */
#ifndef REPLAY_RECORDING_H
#define REPLAY_RECORDING_H

#include "bytes.h"
#include "layout.h"

#define PIPE_HEADER_SIZE 16

/* The records that perf adds to the kernel's. */
enum {
	RECORD_HEADER_ATTR = 64,
	RECORD_TRACING_DATA = 66,
	RECORD_FINISHED_ROUND = 68,
	RECORD_AUXTRACE = 71,
	RECORD_HEADER_FEATURE = 80,
	RECORD_COMPRESSED = 81,
	RECORD_COMPRESSED2 = 83,
};

struct build_id {
	const char *hex, *name;
};

struct event {
	const char *name;
	u64 type, config;
	bool is_member;		/* of the group before it */
	bool has_counters;	/* its group's branches count it */
};

struct pmu {
	const char *name;
	u64 type;
};

struct branch {
	u64 from, to, cycles, counters;
};

struct sample {
	size_t event;
	const u64 *chain;	/* the sampled address, then its callers */
	size_t depth, kernel_depth;	/* the kernel's part comes first */
	bool interrupted;	/* no entry is a return address, as each starts a context */
	const struct branch *branches;
	size_t nr_branches;
	u64 data, weight;
};

/* Without @events, it has one cpu-clock event and the fewest fields that a probe needs. */
struct recording {
	const struct layout *layout;
	bool pipe, compressed, callchains, branches, memory;
	VEC(struct event) events;
	VEC(struct pmu) pmus;
	struct writer data;
	VEC(struct build_id) build_ids;
	u64 time;
	u64 day;		/* the time of day at time 0, if it is recorded */
};

/* Each branch counter's bits. */
#define COUNTER_WIDTH 2

/* A map or KSYMBOL record. @build_id may be NULL. The strings must outlive the recording. */
void recording_add(struct recording *recording, const struct record *record, const char *build_id);
/* Name the recording's one process, and map a file into it. */
void recording_add_program(struct recording *recording, const char *path, u64 start, u64 size);
void recording_sample(struct recording *recording, const struct sample *sample);
/* Say that one record was lost. */
void recording_lost(struct recording *recording);
void recording_end_round(struct recording *recording);
u64 recording_sample_type(const struct recording *recording);
bool recording_has_counters(const struct recording *recording, size_t event);

size_t begin_record(struct writer *out, u32 type, u16 misc);
void end_record(struct writer *out, size_t start);
void put_build_id(struct writer *out, const char *hex, bool size_first);
void put_tracing_data(struct writer *out, const struct recording *recording);

/* Write the file, and free the recording. */
void recording_write(struct recording *recording, const char *path);

/* Add the kernel's map records and, if @with_bpf, KSYMBOL records of a perf.data to @records. */
void recording_read(struct layout *layout, const struct reader *in, struct records *records,
		    bool with_bpf);
size_t recording_count_samples(const char *path);
/* Where the records of a perf.data, written to a file or to a pipe, begin and end. */
u64 find_records(const struct reader *in, u64 *end);
struct reader next_record(const struct reader *in, u64 *at);

#endif
