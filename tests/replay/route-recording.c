// SPDX-License-Identifier: GPL-2.0-only
/* The recording that each route offers perf: which records, and in what order. */
#include <stdlib.h>
#include <string.h>
#include "route.h"
#include "scenario.h"

struct composer {
	struct stage *stage;
	struct recording recording;
	VEC(char *) paths;
	u64 chain[CALLCHAIN_DEPTH];
	size_t depth;
	u64 random;
};

static void end_chain(struct composer *c)
{
	if (c->depth)
		recording_sample(&c->recording, &(struct sample){
			.chain = c->chain, .depth = c->depth, .kernel_depth = c->depth,
			.interrupted = true,
			/* A report shows the weight, which so tells the samples apart. */
			.weight = c->stage->samples.nr,
		});
	c->depth = 0;
}

static void add_sample(struct composer *c, const struct probe *probe)
{
	*PUSH(c->stage->samples) = probe;
	c->chain[c->depth++] = probe->addr;
	if (!c->recording.callchains || c->depth == CALLCHAIN_DEPTH)
		end_chain(c);
}

static void add_record(struct composer *c, struct record record)
{
	const struct layout *layout = c->stage->layout;
	const char *build_id = NULL;

	end_chain(c);
	if (record.kind == RECORD_MAP) {
		char *owner = owner_of(record.name), *path = stage_path(c->stage, record.name);
		const struct elf_table *table = layout_table(layout, owner);

		if (!strcmp(owner, CORE))
			build_id = layout->build_id;
		else if (table && *path == '/')
			build_id = table->build_id;
		free(owner);
		record.name = *PUSH(c->paths) = path;
	}
	recording_add(&c->recording, &record, build_id);
}

/* Fisher-Yates with a fixed xorshift sequence, so that a miss can be had again. */
static void shuffle(struct composer *c, const void **items, size_t nr)
{
	for (; nr > 1; nr--) {
		const void *last = items[nr - 1];
		size_t pick;

		c->random ^= c->random << 13;
		c->random ^= c->random >> 7;
		c->random ^= c->random << 17;
		pick = c->random % nr;
		items[nr - 1] = items[pick];
		items[pick] = last;
	}
}

static void add_records(struct composer *c, const struct probes *probes)
{
	const struct records *maps = stage_maps(c->stage), *all = &c->stage->layout->records;
	const struct probe *next_want = probes ? probes->at : NULL;
	VEC(const void *) order = { 0 };
	size_t movable = 0;

	for (size_t i = 0; maps != all && i < maps->nr; i++)
		*PUSH(order) = &maps->at[i];
	FOR_EACH(record, *all) {
		if (record->kind != RECORD_MAP || maps == all)
			*PUSH(order) = record;
	}
	/* A sample or an unload depends on what came before it. */
	while (movable < order.nr && ((const struct record *)order.at[movable])->kind <= RECORD_LOAD)
		movable++;
	if (c->stage->route->flags & SHUFFLED)
		shuffle(c, order.at, movable);
	FOR_EACH(item, order) {
		const struct record *record = *item;

		if (record->kind != RECORD_WANT)
			add_record(c, *record);
		else if (next_want)
			add_sample(c, next_want++);
	}
	free(order.at);
}

static void add_samples(struct composer *c, const struct probes *probes)
{
	unsigned int flags = c->stage->route->flags;
	bool core_has_names = flags & (KALLSYMS_OPTION | KALLSYMS_CACHED | VMLINUX);
	VEC(const void *) order = { 0 };

	for (int pass = 0; pass < 2; pass++) {
		bool core = pass == !!(flags & MODULES_FIRST);

		FOR_EACH(probe, *probes) {
			if (probe->kind != PROBE_WANT && probe_in_core(probe) == core &&
			    (core_has_names || !core))
				*PUSH(order) = probe;
		}
	}
	if (flags & SHUFFLED)
		shuffle(c, order.at, order.nr);
	FOR_EACH(probe, order)
		add_sample(c, *probe);
	end_chain(c);
	free(order.at);
}

static struct composer begin(struct stage *stage)
{
	stage->samples.nr = 0;
	return (struct composer){
		.stage = stage,
		.recording = { .layout = stage->layout, .pipe = stage->route->flags & PIPE },
		.random = 0x9e3779b97f4a7c15,
	};
}

static void finish(struct composer *c)
{
	char *path = format("%s/perf.data", c->stage->folder);

	recording_write(&c->recording, path);
	FOR_EACH(module, c->paths)
		free(*module);
	free(c->paths.at);
	free(path);
}

void stage_recording(struct stage *stage, const struct probes *probes, bool callchains)
{
	struct composer c = begin(stage);

	c.recording.callchains = callchains;
	add_records(&c, probes);
	add_samples(&c, probes);
	finish(&c);
}

static void add_kernel(void *composer)
{
	add_records(composer, NULL);
}

void stage_scenario(struct stage *stage, struct layout *layout, const char *path)
{
	struct composer c = begin(stage);

	scenario_play(path, layout, stage->folder, &c.recording, add_kernel, &c);
	finish(&c);
}
