// SPDX-License-Identifier: GPL-2.0-only
/* Inputs of the kernel: a captured one by some route, a random history, and the running one. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "compare.h"
#include "file.h"
#include "history.h"
#include "score.h"

#define CORE_STRIDE 10
#define PROBES 6000

struct captured {
	struct layout layout;
	struct probes probes;
	struct stage stage;
};

static void take_stage(struct input *in, const struct stage *stage)
{
	FOR_EACH(option, stage->options)
		*PUSH(in->flags) = *option;
	in->is_pipe = stage->route->flags & PIPE;
}

static enum grade grade_captured(void *truth, size_t sample, const struct place *place, const char **right)
{
	const struct captured *c = truth;
	const struct probe *probe = c->stage.samples.at[sample];
	const struct point *function = probe->function;
	enum verdict verdict = judge(&c->probes, probe, place->name, place->dso);

	*right = function ? function->name : probe->want->name;
	if (verdict == UNKNOWN)
		return NAMELESS;
	if (verdict != RIGHT || (function && !strcmp(place->name, function->name) &&
				 place->offset != place->addr - function->start))
		return MISLEADING;
	return EXACT;
}

void make_kernel(struct input *in)
{
	struct captured *c = hold(zalloc(sizeof(*c)));
	size_t nr_routes = 1, kept = 0;

	layout_load(&c->layout, in->file);
	probes_make(&c->probes, &c->layout, CORE_STRIDE);
	/* What lies between functions never runs. */
	FOR_EACH(probe, c->probes) {
		if (probe->kind == PROBE_WANT || (probe->kind != PROBE_HOLE && draw(in, c->probes.nr) < PROBES))
			c->probes.at[kept++] = *probe;
	}
	c->probes.nr = kept;
	if (!kept)
		die("%s: there is nothing to probe", in->file);
	while (routes[nr_routes].name)
		nr_routes++;
	c->stage = (struct stage){ .folder = in->folder, .layout = &c->layout };
	/* Seeds in a row take each route in turn. Every layout can take the first. */
	c->stage.route = &routes[in->options->seed % nr_routes];
	while (route_obstacle(c->stage.route, &c->layout))
		c->stage.route--;
	*PUSH(in->facts) = c->stage.route->name;
	stage_files(&c->stage);
	stage_recording(&c->stage, &c->probes, false);
	take_stage(in, &c->stage);
	*PUSH(in->subjects) = (struct subject){ .file = "perf.data", .truth = c, .grade = grade_captured };
}

/* Has @build, with its code where @module has it, that function at @addr or last before it? */
static bool puts_there(const struct build *build, const struct module *module, const char *name, u64 addr)
{
	if (!build || !module->build)
		return false;
	FOR_EACH_FUNCTION(f, build) {
		if (!strcmp(f->name, name) && f->section != CODE_INIT &&
		    addr >= function_start(build, f, module_code(module)) &&
		    addr < module->base + build->code_pages)
			return true;
	}
	return false;
}

/*
 * No perf can avoid a wrong name that a source which nothing refutes has at that very address.
 * One that comes of moving a module, or of stretching a function beyond its module's code, is a guess.
 */
static bool is_unavoidable(const struct history *h, const struct evidence *e, const char *name, u64 addr)
{
	bool is_offered = e->is_blind, is_there = starts_with(name, "bpf_");

	for (size_t i = 0; i < e->nr; i++)
		is_offered |= !strcmp(name, e->names[i]);
	for (size_t i = 0; i < NR_MODULES; i++) {
		const struct module *was = &h->recorded[i].module, *listed = &h->listed_kernel.modules[i];

		is_there |= puts_there(was->build, was, name, addr) ||
			    puts_there(h->recorded[i].file, was, name, addr) ||
			    puts_there(listed->build, listed, name, addr);
	}
	return is_offered && is_there;
}

static enum grade grade_history(void *truth, size_t sample, const struct place *place, const char **right)
{
	const struct history *h = truth;
	const struct shot *shot = &h->shots.at[sample];
	struct evidence e = evidence_for(h, shot);

	*right = TEXT("%s%s", shot->name, shot->is_recorded ? "" : ", which no record announced");
	/* Where the strongest source has another name or none, the right one is luck. */
	if (!strcmp(place->name, shot->name))
		return e.best == shot->name ? EXACT : NAMELESS;
	return !strcmp(place->name, UNNAMED) || is_unavoidable(h, &e, place->name, shot->addr) ?
	       NAMELESS : MISLEADING;
}

/* Has a recorded module another build or another place in what is at hand? */
static bool has_changed_module(const struct history *h)
{
	for (size_t i = 0; i < NR_MODULES; i++) {
		const struct module *was = &h->recorded[i].module, *listed = &h->listed_kernel.modules[i];
		const struct build *file = h->recorded[i].file;

		if (was->build && ((file && file != was->build) ||
				   (listed->build && (listed->build != was->build || listed->base != was->base))))
			return true;
	}
	return false;
}

void make_history(struct input *in)
{
	struct history *h = hold(zalloc(sizeof(*h)));
	struct stage stage = { .folder = in->folder, .route = routes };

	history_play(h, in->options->seed, in->folder);
	history_stage(h, &stage);
	file_write("story", &h->story);
	take_stage(in, &stage);
	hold(stage.options.at);
	*PUSH(in->facts) = h->arch->name;
	words_add(&in->facts, h->kallsyms == NO_KALLSYMS ? "no-kallsyms" : "");
	words_add(&in->facts, h->has_kcore ? "kcore" : "");
	words_add(&in->facts, has_changed_module(h) ? "changed-module" : "");
	in->fields = "ip,sym,dso";
	*PUSH(in->subjects) = (struct subject){ .file = "perf.data", .truth = h, .grade = grade_history };
}

/* Those that have one line, and a function at the next address, so that their ends are beyond doubt. */
struct words running_functions(struct input *in, size_t count)
{
	struct layout *layout = hold(zalloc(sizeof(*layout)));
	struct words names = { 0 };
	char *text, *line;

	if (access("/proc/kallsyms", R_OK))
		return names;
	text = hold(file_read("/proc/kallsyms").data);
	while ((line = next_line(&text)))
		layout_add_ksym(layout, line);
	for (size_t tries = 0; layout->ksyms.nr > 2 && names.nr < count && tries < 100 * count; tries++) {
		const struct ksym *ksym = &layout->ksyms.at[1 + draw(in, layout->ksyms.nr - 2)];
		size_t lines = 0;

		if (!ksym->name || ksym->type != 'T' || strcmp(ksym->owner, CORE) != 0 ||
		    ksym[-1].addr >= ksym->addr || ksym[1].addr <= ksym->addr || *ksym->name == '_' ||
		    (ksym[1].type != 't' && ksym[1].type != 'T'))
			continue;
		FOR_EACH(other, layout->ksyms)
			lines += other->name && !strcmp(other->name, ksym->name);
		if (lines == 1)
			*PUSH(names) = ksym->name;
	}
	return names;
}
