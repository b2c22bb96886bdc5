// SPDX-License-Identifier: GPL-2.0-only
/* What perf record writes of a history, and the truth of each sample. */
#include <inttypes.h>
#include "history.h"

char *recorded_path(const char *folder, const struct recorded *recorded)
{
	return format("%s/lib/%s.ko", folder, recorded->module.build->module);
}

static void record_module(struct history *h, const struct recorded *recorded, const char *folder)
{
	const struct build *build = recorded->module.build;
	struct record map = { .kind = RECORD_MAP, .start = recorded->start, .end = recorded->end };

	map.name = layout_own(&h->layout, recorded->has_path ? recorded_path(folder, recorded) :
							       format("[%s]", build->module));
	recording_add(&h->recording, &map, h->has_build_ids ? build->id : NULL);
	tell(h, "  It maps [%s] from %" PRIx64 " to %" PRIx64 ", %s its path.", build->module,
	     map.start, map.end, recorded->has_path ? "with" : "without");
}

static int by_start(const void *a, const void *b)
{
	return COMPARE((*(struct recorded *const *)a)->start, (*(struct recorded *const *)b)->start);
}

static void record_modules(struct history *h, const char *folder)
{
	unsigned int with_path = chance(h, 25) ? 0 : 85;
	struct recorded *sorted[NR_MODULES];
	size_t nr = 0;

	for (size_t i = 0; i < NR_MODULES; i++) {
		struct module *module = &h->now.modules[i];
		struct recorded *recorded = &h->recorded[i];

		if (!module->build)
			continue;
		module->is_recorded = true;
		recorded->module = *module;
		recorded->start = h->is_root ? module_code(module) : module->base;
		recorded->end = module->base + module_size(module);
		recorded->has_path = chance(h, with_path);
		recorded->is_cached = recorded->has_path && h->has_build_ids &&
				      h->installed[i] == module->build && chance(h, 35);
		sorted[nr++] = recorded;
	}
	vec_sort((void *)sorted, nr, sizeof(*sorted), by_start);
	for (size_t i = 0; i < nr; i++) {
		if (h->trims_maps && i + 1 < nr && sorted[i]->end > sorted[i + 1]->start)
			sorted[i]->end = sorted[i + 1]->start;
		record_module(h, sorted[i], folder);
	}
}

void record_begin(struct history *h, const char *folder)
{
	struct record core = {
		.kind = RECORD_MAP, .start = h->now.text, .end = h->now.text + CORE_SIZE,
		.name = TEXT_OF(h, CORE "%s", h->arch->first_symbol),
	};

	tell(h, "The recording starts, %s root and %s build-ids.", h->is_root ? "with" : "without",
	     h->has_build_ids ? "with" : "without");
	h->recording.layout = &h->layout;
	h->recorded_text = h->now.text;
	recording_add(&h->recording, &core, h->has_build_ids ? h->layout.build_id : NULL);
	record_modules(h, folder);
	for (struct bpf *p = h->now.programs; p < h->now.programs + MAX_PROGRAMS; p++) {
		if (p->name)
			record_bpf(h, p, RECORD_LOAD, false);
	}
}

void record_bpf(struct history *h, struct bpf *program, enum record_kind kind, bool is_lost)
{
	struct record record = {
		.kind = kind, .name = program->name, .start = program->start,
		.end = program->start + (program->is_trampoline ? PAGE : program->size),
	};

	if (is_lost) {
		tell(h, "  That record is lost.");
		recording_lost(&h->recording);
		return;
	}
	*PUSH(h->ksymbols) = record;
	program->record = h->ksymbols.nr;
	recording_add(&h->recording, &record, NULL);
}

/* The first byte, the middle one and the last. */
static void aim(struct history *h, struct shot first, u64 size)
{
	first.nr_ksymbols = h->ksymbols.nr;
	for (u64 half = 0; half <= 2; half++) {
		struct shot *shot = PUSH(h->shots);

		*shot = first;
		shot->addr += (size - 1) * half / 2;
	}
}

static void aim_at_module(struct history *h, const struct module *module)
{
	FOR_EACH_FUNCTION(f, module->build) {
		if (f->section != CODE_INIT)
			aim(h, (struct shot){
				.addr = function_start(module->build, f, module_code(module)),
				.name = f->name, .place = IN_MODULE, .is_recorded = module->is_recorded,
			}, f->size);
	}
}

void record_samples(struct history *h, bool in_core)
{
	size_t first = h->shots.nr;
	bool shuffled = chance(h, 50);

	for (size_t i = 0; in_core && i < CORE_FUNCTIONS; i++)
		aim(h, (struct shot){
			.addr = h->now.text + (i + 1) * CORE_FUNCTION_SIZE,
			.name = core_function(i), .place = IN_CORE, .is_recorded = true,
		}, CORE_FUNCTION_SIZE);
	for (size_t i = 0; i < NR_MODULES; i++) {
		if (h->now.modules[i].build)
			aim_at_module(h, &h->now.modules[i]);
	}
	for (const struct bpf *p = h->now.programs; p < h->now.programs + MAX_PROGRAMS; p++) {
		if (p->name)
			aim(h, (struct shot){
				.addr = p->start, .name = p->name, .place = IN_BPF,
				.is_recorded = p->record, .record = p->record,
			}, p->size);
	}
	for (size_t i = first; i < h->shots.nr; i++) {
		size_t other = shuffled ? i + pick(h, h->shots.nr - i) : i;
		struct shot next = h->shots.at[other];

		h->shots.at[other] = h->shots.at[i];
		h->shots.at[i] = next;
		recording_sample(&h->recording, &(struct sample){
			.chain = &next.addr, .depth = 1, .kernel_depth = 1, .weight = 1,
		});
	}
	if (first < h->shots.nr)
		tell(h, "Samples %zu to %zu fall in all code%s, first in %s.", first + 1, h->shots.nr,
		     in_core ? "" : " but the core", h->shots.at[first].name);
}
