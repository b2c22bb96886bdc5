// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>
#include "file.h"
#include "program.h"
#include "scenario.h"

/* These keep a sample within the 64 KiB of a record. */
#define MAX_CHAIN 127
#define MAX_BRANCHES 64
#define MAX_COUNT 0x10000

struct sample_line {
	size_t number;
	char *text;
};

struct player {
	const char *path, *folder;
	size_t line;
	char *cursor;
	struct layout *layout;
	struct recording *recording;
	VEC(struct program) programs;
	VEC(struct sample_line) samples;
};

static _Noreturn void fail(const struct player *p, const char *reason, const char *what)
{
	die("%s:%zu: %s %.80s", p->path, p->line, reason, what);
}

static char *word(struct player *p, const char *what)
{
	char *text = next_word(&p->cursor);

	if (!text)
		fail(p, "the line lacks its", what);
	return text;
}

static u64 hex(const struct player *p, const char *text)
{
	u64 value;

	if (!parse_hex(text, &value))
		fail(p, "this is not a hex number:", text ? text : "");
	return value;
}

static void parse_event(struct player *p)
{
	struct event *event = PUSH(p->recording->events);
	const char *flag;

	event->name = word(p, "name");
	event->type = hex(p, word(p, "type"));
	event->config = hex(p, word(p, "config"));
	while ((flag = next_word(&p->cursor))) {
		if (!strcmp(flag, "member") && p->recording->events.nr > 1)
			event->is_member = true;
		else if (!strcmp(flag, "counters"))
			event->has_counters = true;
		else
			fail(p, "this event cannot take", flag);
	}
}

static void parse_symbol(struct player *p, enum program_section section)
{
	const char *name = word(p, "name");

	if (!p->programs.nr)
		fail(p, "no 'program' line comes before", name);
	program_declare(&p->programs.at[p->programs.nr - 1], name, hex(p, word(p, "size")),
			section);
}

static void parse_line(struct player *p, const char *keyword)
{
	struct recording *recording = p->recording;

	if (!strcmp(keyword, "event")) {
		parse_event(p);
	} else if (!strcmp(keyword, "pmu")) {
		struct pmu *pmu = PUSH(recording->pmus);

		pmu->name = word(p, "name");
		pmu->type = hex(p, word(p, "type"));
	} else if (!strcmp(keyword, "compressed")) {
		recording->compressed = true;
	} else if (!strcmp(keyword, "program")) {
		const char *name = word(p, "name");

		if (strchr(name, '/'))
			fail(p, "a program is a file in the stage's folder, unlike", name);
		PUSH(p->programs)->path = layout_own(p->layout, format("%s/%s", p->folder, name));
	} else if (!strcmp(keyword, "function")) {
		parse_symbol(p, TEXT);
	} else if (!strcmp(keyword, "object")) {
		parse_symbol(p, DATA);
	} else if (!strcmp(keyword, "far-object")) {
		parse_symbol(p, FAR_BSS);
	} else if (!strcmp(keyword, "sample")) {
		/* What one sample has, the event's attributes promise for all. */
		recording->callchains |= !!strstr(p->cursor, " caller=");
		recording->branches |= !!strstr(p->cursor, " branch=");
		recording->memory |= !!strstr(p->cursor, " data=");
		*PUSH(p->samples) = (struct sample_line){ p->line, p->cursor };
		p->cursor += strlen(p->cursor);
	} else {
		fail(p, "unknown keyword", keyword);
	}
	if (next_word(&p->cursor))
		fail(p, "too many fields follow", keyword);
}

/* SYMBOL or SYMBOL+OFFSET, in a program or else in the kernel. */
static u64 place(const struct player *p, char *text, bool *in_kernel)
{
	const char *name = text ? strsep(&text, "+") : "";
	u64 offset = text ? hex(p, text) : 0;

	*in_kernel = false;
	FOR_EACH(program, p->programs) {
		if (program_address(program, name))
			return program_address(program, name) + offset;
	}
	*in_kernel = true;
	FOR_EACH(ksym, p->layout->ksyms) {
		if (ksym->name && !strcmp(ksym->name, name))
			return ksym->addr + offset;
	}
	fail(p, "there is no symbol", name);
}

/* FROM,TO,CYCLES[,COUNTERS] */
static struct branch parse_branch(const struct player *p, char *text)
{
	struct branch branch;
	bool in_kernel;

	branch.from = place(p, strsep(&text, ","), &in_kernel);
	branch.to = place(p, strsep(&text, ","), &in_kernel);
	branch.cycles = hex(p, strsep(&text, ","));
	branch.counters = text ? hex(p, text) : 0;
	return branch;
}

static size_t find_event(const struct player *p, const char *name)
{
	FOR_EACH(event, p->recording->events) {
		if (!strcmp(event->name, name))
			return event - p->recording->events.at;
	}
	fail(p, "there is no event", name);
}

static void play_sample(struct player *p)
{
	struct branch branches[MAX_BRANCHES];
	u64 chain[MAX_CHAIN], count = hex(p, word(p, "count"));
	struct sample sample = { .chain = chain, .depth = 1, .branches = branches, .weight = 1 };
	bool in_kernel;
	char *value;

	if (count > MAX_COUNT)
		fail(p, "the count is too", "large");
	sample.event = find_event(p, word(p, "event"));
	chain[0] = place(p, word(p, "place"), &in_kernel);
	sample.kernel_depth = in_kernel;
	while ((value = next_word(&p->cursor))) {
		const char *key = strsep(&value, "=");

		if (!strcmp(key, "caller") && sample.depth < MAX_CHAIN) {
			chain[sample.depth++] = place(p, value, &in_kernel);
			sample.kernel_depth += in_kernel;
		} else if (!strcmp(key, "branch") && sample.nr_branches < MAX_BRANCHES) {
			branches[sample.nr_branches++] = parse_branch(p, value);
		} else if (!strcmp(key, "data")) {
			sample.data = place(p, value, &in_kernel);
		} else if (!strcmp(key, "weight")) {
			sample.weight = hex(p, value);
		} else {
			fail(p, "unknown, or given too often:", key);
		}
	}
	while (count--)
		recording_sample(p->recording, &sample);
	recording_end_round(p->recording);
}

void scenario_play(const char *path, struct layout *layout, const char *folder,
		   struct recording *recording, void (*add_kernel)(void *arg), void *arg)
{
	struct player p = { .path = path, .folder = folder, .layout = layout, .recording = recording };
	char *text = layout_own(layout, file_read(path).data);
	/* Room for a symbol of a terabyte, where addresses allow it. */
	u64 room = 1ULL << (layout->is_64_bit ? 42 : 26), base = 0;

	for (p.line = 1; (p.cursor = next_line(&text)); p.line++) {
		const char *keyword = next_word(&p.cursor);

		if (keyword && *keyword != '#')
			parse_line(&p, keyword);
	}
	if (!p.samples.nr)
		die("%s: there is no 'sample' line", path);

	add_kernel(arg);
	FOR_EACH(program, p.programs) {
		program->base = base += room;
		program_open(program, layout);
		recording_add_program(recording, program->path, program->base, room);
	}
	FOR_EACH(sample, p.samples) {
		p.line = sample->number;
		p.cursor = sample->text;
		play_sample(&p);
	}
	FOR_EACH(program, p.programs)
		program_free(program);
	free(p.programs.at);
	free(p.samples.at);
}
