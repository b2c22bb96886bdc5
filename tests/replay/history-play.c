// SPDX-License-Identifier: GPL-2.0-only
/* What happens in a history: before the recording, during it, and until the report. */
#include <elf.h>
#include <stdlib.h>
#include "history.h"

static const struct architecture architectures[] = {
	{ "x86_64", "_text", EM_X86_64, 0xffffffff81000000, 0xffffffffc0000000, 0x200000, 16 },
	{ "x86_64", "_text", EM_X86_64, 0xffffffff81000000, 0xffffffffc0000000, 0x200000, 16 },
	{ "s390x", "_text", EM_S390, 0x100000, 0x3ff80000000, 0x100000, 8 },
	{ "s390x", "_text", EM_S390, 0x3ffe0000000, 0x3ff60000000, 0x100000, 8 },
	{ "armv7l", "_stext", EM_ARM, 0xc0300000, 0xbf000000, 0, 4 },
};

static const char *const module_names[NR_MODULES] = { "ash", "birch", "cedar", "elm", "fir", "oak" };

/* Into its own last place, into another module's, or wherever there is room. */
static void reload(struct history *h, size_t module)
{
	u64 where = pick(h, 3), wish = 0;

	if (h->now.modules[module].build)
		kernel_unload(h, module);
	if (where == 0) {
		wish = h->last_base[module];
	} else if (where == 1) {
		size_t other = pick(h, NR_MODULES);

		if (h->now.modules[other].build && chance(h, 50))
			kernel_unload(h, other);
		wish = h->last_base[other];
	} else if (chance(h, 50)) {
		wish = h->now.module_area + PAGE * pick(h, 64);
	}
	kernel_load(h, module, wish);
}

static void boot(struct history *h)
{
	size_t first = chance(h, 50) ? 0 : pick(h, NR_MODULES);

	kernel_boot(h);
	for (size_t i = 0; i < NR_MODULES; i++) {
		if (!i || chance(h, 70))
			kernel_load(h, (first + i) % NR_MODULES, 0);
	}
}

static void toggle_bpf(struct history *h, bool is_recording)
{
	struct bpf *program = &h->now.programs[pick(h, chance(h, 60) ? 3 : MAX_PROGRAMS)];
	enum record_kind kind = program->name ? RECORD_UNLOAD : RECORD_LOAD;

	if (kind == RECORD_LOAD)
		kernel_load_bpf(h, program);
	else
		tell(h, "%s is unloaded.", program->name);
	if (is_recording)
		record_bpf(h, program, kind, chance(h, kind == RECORD_LOAD ? 10 : 30));
	if (kind == RECORD_UNLOAD)
		program->name = NULL;
}

static void pass_time(struct history *h, u64 steps)
{
	while (steps--) {
		size_t module = pick(h, NR_MODULES);
		u64 kind = pick(h, 20);

		if (kind < 8)
			h->installed[module] = build_again(h, h->installed[module]);
		if (kind >= 2 && kind < 13)
			reload(h, module);
		else if (kind >= 13 && kind < 15 && h->now.modules[module].build)
			kernel_unload(h, module);
		else if (kind >= 15 && kind < 18)
			toggle_bpf(h, false);
		else if (kind >= 18)
			boot(h);
	}
}

/* The kernel writes no record when a module comes or goes. */
static void toggle_module(struct history *h)
{
	size_t module = pick(h, NR_MODULES);
	const struct build *recorded = h->recorded[module].module.build;

	if (h->now.modules[module].build)
		kernel_unload(h, module);
	else if (!recorded || recorded == h->installed[module])
		kernel_load(h, module, 0);
}

static void record(struct history *h, const char *folder)
{
	bool in_core = h->kallsyms != NO_KALLSYMS && chance(h, 85);

	record_begin(h, folder);
	for (u64 steps = chance(h, 40) ? 0 : pick(h, 16); steps; steps--) {
		if (chance(h, 20))
			record_samples(h, in_core);
		if (chance(h, 15))
			toggle_module(h);
		else
			toggle_bpf(h, true);
	}
	record_samples(h, in_core);
	while (!h->shots.nr) {
		toggle_bpf(h, true);
		record_samples(h, in_core);
	}
	tell(h, "The recording ends.");
}

static void choose_machine(struct history *h)
{
	h->arch = &architectures[pick(h, ARRAY_SIZE(architectures))];
	layout_set_arch(&h->layout, h->arch->name);
	h->layout.page_size = PAGE;
	h->layout.build_id = random_build_id(h);
	h->data_apart = chance(h, 60);
	h->has_release = chance(h, 70);
	h->layout.release = !h->has_release ? "0.0.0-history" :
			    h->data_apart ? "6.4.0-history" : "6.3.0-history";
	h->is_root = chance(h, 50);
	h->has_build_ids = chance(h, 75);
	h->trims_maps = chance(h, 50);
	if (chance(h, 88))
		h->kallsyms = h->has_build_ids && chance(h, 25) ? CACHED : GIVEN;
	h->has_kcore = h->kallsyms != NO_KALLSYMS && h->arch->machine != EM_ARM && chance(h, 30);
	tell(h, "The machine is %s, runs %s, and keeps a module's data %s its code.", h->arch->name,
	     h->layout.release, h->data_apart ? "apart from" : "behind");
}

void history_play(struct history *h, u64 seed, const char *folder)
{
	enum { NEVER, BEFORE, AT_ITS_END, AFTER } reading = AFTER;

	*h = (struct history){ .random = seed };
	choose_machine(h);
	/* The cache keeps the first kallsyms that it gets of a kernel, but a kcore's own. */
	if (h->kallsyms == NO_KALLSYMS)
		reading = NEVER;
	else if (h->kallsyms == CACHED)
		reading = h->has_kcore || chance(h, 50) ? AT_ITS_END : BEFORE;
	else if (chance(h, 20))
		reading = AT_ITS_END;

	for (size_t i = 0; i < NR_MODULES; i++)
		h->installed[i] = build_first(h, module_names[i]);
	boot(h);
	if (reading == BEFORE)
		kernel_read_kallsyms(h);
	pass_time(h, pick(h, 4));
	record(h, folder);
	if (reading == AT_ITS_END)
		kernel_read_kallsyms(h);
	pass_time(h, pick(h, 6));
	if (reading == AFTER)
		kernel_read_kallsyms(h);
	for (size_t i = 0; i < NR_MODULES; i++) {
		if (h->recorded[i].has_path && chance(h, 75))
			h->recorded[i].file = h->installed[i];
	}
}

void history_free(struct history *h)
{
	layout_free(&h->layout);
	free(h->story.data);
	free(h->ksymbols.at);
	free(h->shots.at);
	free(h->lines.at);
}
