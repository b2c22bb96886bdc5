// SPDX-License-Identifier: GPL-2.0-only
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include "file.h"
#include "recording.h"

static const char *name_at(struct layout *layout, const struct reader *record, u64 offset)
{
	const char *name = get_bytes(record, offset, 1);

	return layout_own(layout, format("%.*s", (int)(record->size - offset), name));
}

u64 find_records(const struct reader *in, u64 *end)
{
	if (memcmp(get_bytes(in, 0, 8), in->big_endian ? "2ELIFREP" : "PERFILE2", 8) != 0)
		die("%s is not a perf.data of the expected byte order", in->what);
	*end = in->size;
	if (get(in, 8, 8) == PIPE_HEADER_SIZE)
		return PIPE_HEADER_SIZE;
	*end = get(in, 40, 8) + get(in, 48, 8);
	return get(in, 40, 8);
}

struct reader next_record(const struct reader *in, u64 *at)
{
	struct reader record = *in;

	record.size = get(in, *at + 6, 2);
	record.data = get_bytes(in, *at, record.size);
	get_bytes(&record, 0, sizeof(struct perf_event_header));
	*at += record.size;
	/* These are followed by data that their size leaves out. */
	if (get(&record, 0, 4) == RECORD_AUXTRACE)
		*at += get(&record, 8, 8);
	else if (get(&record, 0, 4) == RECORD_TRACING_DATA)
		*at += get(&record, 8, 4);
	return record;
}

size_t recording_count_samples(const char *path)
{
	struct buffer file = file_read(path);
	struct reader in = { path, file.data, file.size, *file.data == '2' };
	size_t samples = 0;
	u64 end;

	for (u64 at = find_records(&in, &end); at < end;) {
		struct reader record = next_record(&in, &at);
		u64 type = get(&record, 0, 4);

		if (type == RECORD_COMPRESSED || type == RECORD_COMPRESSED2)
			die("%s is compressed; 'perf inject' can write it out plain", path);
		samples += type == PERF_RECORD_SAMPLE;
	}
	free(file.data);
	return samples;
}

void recording_read(struct layout *layout, const struct reader *in, struct records *records,
		    bool with_bpf)
{
	u64 end;

	for (u64 at = find_records(in, &end); at < end;) {
		struct reader record = next_record(in, &at);
		u64 type = get(&record, 0, 4);
		u64 mode = get(&record, 4, 2) & PERF_RECORD_MISC_CPUMODE_MASK;
		struct record *new;

		if ((type == PERF_RECORD_MMAP || type == PERF_RECORD_MMAP2) &&
		    mode == PERF_RECORD_MISC_KERNEL) {
			new = PUSH(*records);
			new->kind = RECORD_MAP;
			new->start = get(&record, 16, 8);
			new->end = new->start + get(&record, 24, 8);
			new->name = name_at(layout, &record, type == PERF_RECORD_MMAP ? 40 : 72);
		} else if (type == PERF_RECORD_KSYMBOL && with_bpf && get(&record, 16, 4) &&
			   get(&record, 20, 2) == PERF_RECORD_KSYMBOL_TYPE_BPF) {
			new = PUSH(*records);
			new->kind = get(&record, 22, 2) & PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER ?
				    RECORD_UNLOAD : RECORD_LOAD;
			new->start = get(&record, 8, 8);
			new->end = new->start + get(&record, 16, 4);
			new->name = name_at(layout, &record, 24);
		}
	}
}
