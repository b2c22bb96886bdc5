// SPDX-License-Identifier: GPL-2.0-only
/* A recording of code that lies in no file, as a JIT's does. */
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include "file.h"
#include "process.h"
#include "recording.h"

struct process {
	const char *description;
	size_t line;
	char *cursor;
	u64 pid;
	struct recording recording;
};

static u64 number(struct process *p)
{
	u64 value;

	if (!parse_hex(next_word(&p->cursor) ?: "", &value))
		die("%s:%zu: a hex number is missing", p->description, p->line);
	return value;
}

static void put_thread(struct process *p)
{
	put(&p->recording.data, p->pid, 4);
	put(&p->recording.data, p->pid, 4);
}

static void put_thread_and_time(struct process *p)
{
	put_thread(p);
	put(&p->recording.data, ++p->recording.time, 8);
}

static void add_map(struct process *p)
{
	struct writer *out = &p->recording.data;
	size_t start = begin_record(out, PERF_RECORD_MMAP2, PERF_RECORD_MISC_USER);

	put_thread(p);
	for (int i = 0; i < 3; i++)
		put(out, number(p), 8);
	/* The device, the inode and its generation. */
	put(out, 0, 8);
	put(out, number(p), 8);
	put(out, 0, 8);
	put(out, PROT_READ | PROT_EXEC, 4);
	put(out, MAP_PRIVATE, 4);
	put_text(out, trim(p->cursor), 8);
	put_thread_and_time(p);
	end_record(out, start);
}

static void add_fork(struct process *p)
{
	struct writer *out = &p->recording.data;
	size_t start = begin_record(out, PERF_RECORD_FORK, 0);
	u64 child = number(p);

	for (int i = 0; i < 2; i++) {
		put(out, child, 4);
		put(out, p->pid, 4);
	}
	put(out, p->recording.time + 1, 8);
	put_thread_and_time(p);
	end_record(out, start);
	p->pid = child;
}

static void add_exec(struct process *p)
{
	struct writer *out = &p->recording.data;
	size_t start = begin_record(out, PERF_RECORD_COMM, PERF_RECORD_MISC_COMM_EXEC);

	put_thread(p);
	put_text(out, "jit", 8);
	put_thread_and_time(p);
	end_record(out, start);
}

static void add_samples(struct process *p)
{
	struct writer *out = &p->recording.data;

	do {
		size_t start = begin_record(out, PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER);

		put(out, number(p), 8);
		put_thread_and_time(p);
		/* Its weight. */
		put(out, 1, 8);
		end_record(out, start);
	} while (*p->cursor);
}

void process_record(const char *description, const char *path)
{
	const struct layout layout = { .arch = "x86_64", .is_64_bit = true };
	struct process p = { .description = description, .recording.layout = &layout };
	char *text = file_read(description).data, *rest = text;

	for (p.line = 1; (p.cursor = next_line(&rest)); p.line++) {
		const char *keyword;

		p.cursor = trim(p.cursor);
		keyword = next_word(&p.cursor);
		if (!keyword || *keyword == '#')
			continue;
		if (!strcmp(keyword, "pid"))
			p.pid = number(&p);
		else if (!strcmp(keyword, "day"))
			p.recording.day = number(&p);
		else if (!strcmp(keyword, "time"))
			p.recording.time = number(&p);
		else if (!strcmp(keyword, "fork"))
			add_fork(&p);
		else if (!strcmp(keyword, "exec"))
			add_exec(&p);
		else if (!strcmp(keyword, "map"))
			add_map(&p);
		else if (!strcmp(keyword, "sample"))
			add_samples(&p);
		else
			die("%s:%zu: unknown keyword %.80s", description, p.line, keyword);
	}
	recording_write(&p.recording, path);
	free(text);
}
