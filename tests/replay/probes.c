// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include "probes.h"

/* The core's code that kallsyms covers in every configuration. */
struct core_text {
	u64 start, end, init_start, init_end;
};

static bool in_core_text(const struct core_text *text, u64 addr)
{
	return (addr >= text->start && addr < text->end) ||
	       (addr >= text->init_start && addr < text->init_end);
}

/* Symbols that the assembler makes for itself. */
static bool is_local_label(const char *name)
{
	return *name == '$' || starts_with(name, ".L") || starts_with(name, "L0");
}

/* It runs before the kernel does, and the build leaves it out of kallsyms. */
static bool is_efi_stub(const char *name)
{
	return starts_with(name, "__efistub_");
}

/* How far the boot moved the kernel from where it was linked. */
static u64 relocation(const struct layout *layout, const struct elf_table *vmlinux)
{
	FOR_EACH(symbol, vmlinux->symbols) {
		if (!strcmp(symbol->name, "_stext"))
			return layout_address(layout, "_stext") - symbol->value;
	}
	return 0;
}

static void add_table(struct probes *probes, const struct layout *layout,
		      const struct elf_table *table, const struct core_text *text)
{
	bool is_core = table->type != ET_REL;
	u64 moved = is_core ? relocation(layout, table) : 0;

	FOR_EACH(symbol, table->symbols) {
		const struct section *section = &table->sections.at[symbol->section];
		bool is_function = ELF64_ST_TYPE(symbol->info) == STT_FUNC;
		u64 start = symbol->value + (is_core ? moved : section->loaded_at);
		/* ppc64 alone keeps a module's init code. */
		bool freed = starts_with(section->name, ".init") && table->machine != EM_PPC64;

		if (is_local_label(symbol->name) || (!is_core && (!section->loaded_at || freed)))
			continue;
		if (is_function && table->machine == EM_ARM)
			start &= ~1ULL;
		*PUSH(probes->points) = (struct point){
			.start = start, .end = start + symbol->size,
			.name = symbol->name, .owner = table->owner,
			.is_function = is_function && symbol->size && !is_efi_stub(symbol->name) &&
				       section->flags & SHF_EXECINSTR &&
				       (!is_core || in_core_text(text, start)),
		};
	}
}

static bool has_extents(const struct elf_table *table)
{
	for (size_t i = 0; table && i < table->sections.nr; i++) {
		if (table->type != ET_REL || table->sections.at[i].loaded_at)
			return true;
	}
	return false;
}

/* Where no ELF table is at hand, the kernel still vouches for each function's first byte. */
static void add_first_bytes(struct probes *probes, const struct layout *layout,
			    const struct core_text *text)
{
	const char *owner = "";
	bool wanted = false;

	FOR_EACH(ksym, layout->ksyms) {
		if (!ksym->name || tolower(ksym->type) != 't' || is_local_label(ksym->name))
			continue;
		if (strcmp(owner, ksym->owner) != 0) {
			owner = ksym->owner;
			wanted = !has_extents(layout_table(layout, owner)) &&
				 strcmp(owner, "[bpf]") != 0 && !starts_with(owner, "[__builtin__");
		}
		if (wanted && (strcmp(owner, CORE) != 0 || in_core_text(text, ksym->addr)))
			*PUSH(probes->points) = (struct point){
				ksym->addr, ksym->addr + 1, ksym->name, owner, true, true,
			};
	}
}

static void add_bpf(struct probes *probes, const struct records *records)
{
	FOR_EACH(load, *records) {
		bool alive = load->kind == RECORD_LOAD;

		for (const struct record *r = load; alive && r < records->at + records->nr; r++)
			alive = r->kind != RECORD_UNLOAD || r->start != load->start;
		if (alive)
			*PUSH(probes->points) = (struct point){
				load->start, load->end, load->name, load->name, true, false,
			};
	}
}

static int by_start_longest_first(const void *left, const void *right)
{
	const struct point *a = left, *b = right;

	if (a->start != b->start)
		return COMPARE(a->start, b->start);
	return a->end != b->end ? COMPARE(b->end, a->end) : strcmp(a->name, b->name);
}

static void add_probes(struct probes *probes, enum probe_kind kind, const struct point *function,
		       const struct point *outermost, const u64 *addrs, size_t nr)
{
	for (size_t i = 0; i < nr; i++) {
		if (!i || addrs[i] != addrs[i - 1])
			*PUSH(*probes) = (struct probe){ kind, addrs[i], function, outermost, NULL };
	}
}

static void probe_points(struct probes *probes, size_t stride)
{
	const struct point *outermost = NULL, *last = NULL;
	size_t core_functions = 0;
	u64 covered = 0;

	FOR_EACH(point, probes->points) {
		if (!outermost || (point->start >= covered && point->start != outermost->start)) {
			if (last && last->end == covered && !last->is_open && point->start > covered)
				add_probes(probes, PROBE_HOLE, last, outermost, (u64[]){
					covered, covered + (point->start - covered) / 2 }, 2);
			outermost = point;
			last = NULL;
		}
		covered = point->end > covered ? point->end : covered;
		if (!point->is_function || (last && last->start == point->start))
			continue;
		last = point;
		if (strcmp(point->owner, CORE) != 0 || core_functions++ % stride == 0)
			add_probes(probes, PROBE_FUNCTION, point, outermost, (u64[]){
				point->start, point->start + (point->end - point->start) / 2,
				point->end - 1 }, 3);
		else
			point->is_open = true;
	}
}

void probes_make(struct probes *probes, const struct layout *layout, size_t stride)
{
	struct core_text text = {
		layout_address(layout, "_stext"), layout_address(layout, "_etext"),
		layout_address(layout, "_sinittext"), layout_address(layout, "_einittext"),
	};

	*probes = (struct probes){ 0 };
	FOR_EACH(record, layout->records) {
		if (record->kind == RECORD_WANT)
			*PUSH(*probes) = (struct probe){
				.kind = PROBE_WANT, .addr = record->start, .want = record,
			};
	}
	FOR_EACH(f, layout->functions)
		*PUSH(probes->points) = (struct point){
			f->start, f->end, f->name, f->owner, f->end > f->start, false,
		};
	FOR_EACH(table, layout->tables)
		add_table(probes, layout, table, &text);
	/* A case states its answers itself. */
	if (!probes->nr) {
		if (!layout->functions.nr)
			add_first_bytes(probes, layout, &text);
		add_bpf(probes, &layout->records);
	}
	SORT(probes->points, by_start_longest_first);
	probe_points(probes, stride);
}

void probes_free(struct probes *probes)
{
	free(probes->at);
	free(probes->points.at);
}

bool probe_in_core(const struct probe *probe)
{
	return probe->function && !strcmp(probe->function->owner, CORE);
}

/* The function's name, an alias, a symbol in it at or before the probe, or one around it. */
bool probe_accepts(const struct probes *probes, const struct probe *probe, const char *name)
{
	const struct point *end = probes->points.at + probes->points.nr;

	for (const struct point *p = probe->outermost; p < end && p->start <= probe->addr; p++) {
		if ((p->start >= probe->function->start || p->end > probe->addr) &&
		    !strcmp(p->name, name))
			return true;
	}
	return false;
}
