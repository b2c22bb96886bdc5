// SPDX-License-Identifier: GPL-2.0-only
/* A history's kernel: where it puts modules and BPF code, and what its kallsyms lists. */
#include <elf.h>
#include <inttypes.h>
#include <string.h>
#include "history.h"

#define X86_DATA_AREA 0x200000
#define BPF_CHUNK 64

const char *core_function(size_t index)
{
	static const char *const names[CORE_FUNCTIONS] = {
		"core_entry", "core_schedule", "core_copy", "core_idle",
	};

	return names[index];
}

/* A recent x86 kernel leaves no guard pages, and packs BPF code into shared pages. */
static bool is_packed(const struct history *h)
{
	return h->data_apart && h->arch->machine == EM_X86_64;
}

static bool overlap(u64 a, u64 a_size, u64 b, u64 b_size)
{
	return a < b + b_size && b < a + a_size;
}

static bool has_room(const struct history *h, u64 start, u64 size)
{
	u64 guard = is_packed(h) ? 0 : PAGE;

	size += guard;
	for (const struct module *m = h->now.modules; m < h->now.modules + NR_MODULES; m++) {
		if (m->build && (overlap(start, size, m->base, m->build->code_pages + guard) ||
				 overlap(start, size, m->data, m->build->data_pages + guard)))
			return false;
	}
	for (const struct bpf *p = h->now.programs; p < h->now.programs + MAX_PROGRAMS; p++) {
		if (p->name && overlap(start, size, p->start / PAGE * PAGE, PAGE + guard))
			return false;
	}
	return true;
}

/* The first fit, though now and then something else holds the first pages. */
static u64 allocate(struct history *h, u64 from, u64 size)
{
	if (chance(h, 25))
		from += PAGE * pick(h, 24);
	while (!has_room(h, from, size))
		from += PAGE;
	return from;
}

void kernel_boot(struct history *h)
{
	h->now = (struct kernel){ .text = h->arch->text, .module_area = h->arch->module_area };
	if (h->arch->kaslr_step && chance(h, 85)) {
		h->now.text += h->arch->kaslr_step * pick(h, 200);
		h->now.module_area += PAGE * pick(h, chance(h, 50) ? 4 : 1024);
	}
	tell(h, "The kernel boots at %" PRIx64 ".", h->now.text);
}

void kernel_load(struct history *h, size_t index, u64 wish)
{
	const struct build *build = h->installed[index];
	struct module *module = &h->now.modules[index];
	u64 area = h->now.module_area;
	u64 size = build->code_pages + (h->data_apart ? 0 : build->data_pages);
	u64 base = wish && has_room(h, wish, size) ? wish : allocate(h, area, size);

	*module = (struct module){ .build = build, .base = base, .serial = ++h->serial };
	if (h->data_apart)
		module->data = allocate(h, area + (is_packed(h) ? X86_DATA_AREA : 0),
					build->data_pages);
	else
		module->data = base + build->code_pages;
	module->init = allocate(h, area, align_up(build->size[CODE_INIT], PAGE));
	module->lists_init = build->size[CODE_INIT] && chance(h, 60);
	h->last_base[index] = base;
	tell(h, "[%s] build %u is loaded at %" PRIx64 ", with code from %" PRIx64 "%s.",
	     build->module, build->version, base, module_code(module), !module->lists_init ? "" :
	     TEXT_OF(h, "; kallsyms keeps its freed init code at %" PRIx64, module->init));
}

void kernel_unload(struct history *h, size_t index)
{
	tell(h, "[%s] is unloaded.", h->now.modules[index].build->module);
	h->now.modules[index].build = NULL;
}

/* The first free chunks in the page of @neighbour, or 0. */
static u64 pack_beside(const struct history *h, const struct bpf *neighbour, u64 size)
{
	u64 page = neighbour->start / PAGE * PAGE;

	for (u64 start = page; start + size <= page + PAGE; start += BPF_CHUNK) {
		bool is_free = true;

		for (const struct bpf *p = h->now.programs; p < h->now.programs + MAX_PROGRAMS; p++)
			is_free &= !p->name || !overlap(start, size, p->start, p->size);
		if (is_free)
			return start;
	}
	return 0;
}

void kernel_load_bpf(struct history *h, struct bpf *program)
{
	struct bpf new = { .is_trampoline = h->arch->machine != EM_ARM && chance(h, 40) };

	new.size = 0x20 + 4 * pick(h, 0x100);
	for (size_t i = 0; is_packed(h) && !new.start && i < MAX_PROGRAMS; i++) {
		if (h->now.programs[i].name && chance(h, 70))
			new.start = pack_beside(h, &h->now.programs[i], new.size);
	}
	if (!new.start) {
		new.start = allocate(h, h->now.module_area, PAGE);
		if (is_packed(h) ? chance(h, 50) : !new.is_trampoline)
			new.start += BPF_CHUNK * pick(h, (PAGE - new.size) / BPF_CHUNK);
	}
	h->serial++;
	new.name = new.is_trampoline ? TEXT_OF(h, "bpf_trampoline_%u", h->serial) :
				       TEXT_OF(h, "bpf_prog_%016x_filter", h->serial);
	*program = new;
	tell(h, "%s is loaded at %" PRIx64 ", 0x%" PRIx64 " bytes long.", new.name, new.start,
	     new.size);
}

static void list(struct history *h, u64 addr, char type, const char *name, const char *owner)
{
	*PUSH(h->lines) = (struct listed){ addr, type, name, owner, false };
}

/* In the order of its symbol table, which has the local symbols first. */
static void list_module(struct history *h, const struct module *module)
{
	const struct build *build = module->build;

	for (int global = 0; global < 2; global++) {
		FOR_EACH_FUNCTION(f, build) {
			if (f->section != CODE_INIT && f->is_global == global)
				list(h, function_start(build, f, module_code(module)), "tT"[global],
				     f->name, build->module);
		}
		if (!global)
			list(h, module->data, 'd', build->variable, build->module);
	}
}

static void list_freed(struct history *h, const struct module *module)
{
	FOR_EACH_FUNCTION(f, module->build) {
		if (f->section == CODE_INIT && module->lists_init)
			*PUSH(h->lines) = (struct listed){
				module->init + f->offset, 'T', f->name, module->build->module, true,
			};
	}
}

static int newest_first(const void *a, const void *b)
{
	return COMPARE(((const struct module *)b)->serial, ((const struct module *)a)->serial);
}

/* As update_iter() in kernel/kallsyms.c: the core, modules, what ftrace keeps, and BPF. */
void kernel_read_kallsyms(struct history *h)
{
	struct module modules[NR_MODULES];

	h->listed_kernel = h->now;
	memcpy(modules, h->now.modules, sizeof(modules));
	vec_sort(modules, NR_MODULES, sizeof(*modules), newest_first);
	list(h, h->now.text, 'T', "_text", NULL);
	list(h, h->now.text, 'T', "_stext", NULL);
	for (size_t i = 0; i < CORE_FUNCTIONS; i++)
		list(h, h->now.text + (i + 1) * CORE_FUNCTION_SIZE, 'T', core_function(i), NULL);
	list(h, h->now.text + CORE_SIZE, 'T', "_etext", NULL);
	for (size_t i = 0; i < NR_MODULES; i++) {
		if (modules[i].build)
			list_module(h, &modules[i]);
	}
	for (size_t i = 0; i < NR_MODULES; i++) {
		if (modules[i].build)
			list_freed(h, &modules[i]);
	}
	for (const struct bpf *p = h->now.programs; p < h->now.programs + MAX_PROGRAMS; p++) {
		if (p->name)
			list(h, p->start, 't', p->name, "bpf");
	}
	tell(h, "The report's kallsyms is read now.");
}
