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

struct recording {
	const struct layout *layout;
	bool pipe, callchains;
	struct writer data;
	VEC(struct build_id) build_ids;
	u64 time;
};

/* A map or KSYMBOL record. @build_id may be NULL. The strings must outlive the recording. */
void recording_add(struct recording *recording, const struct record *record, const char *build_id);
/* A kernel sample at @ips[0], with all of @ips as its callchain, and @tag as its weight. */
void recording_sample(struct recording *recording, const u64 *ips, size_t nr, u64 tag);
/* Write the file, and free the recording. */
void recording_write(struct recording *recording, const char *path);

/* Add the kernel's map records and, if @with_bpf, KSYMBOL records of a perf.data to @records. */
void recording_read(struct layout *layout, const struct reader *in, struct records *records,
		    bool with_bpf);
size_t recording_count_samples(const char *path);

#endif
