// SPDX-License-Identifier: GPL-2.0-only
/* The text form of a layout, written. */
#include <inttypes.h>
#include "layout.h"

#define X " %" PRIx64

static void print_record(const struct record *r, const char *map_keyword, FILE *out)
{
	if (r->kind == RECORD_MAP)
		fprintf(out, "%s" X X " %s\n", map_keyword, r->start, r->end, r->name);
	else if (r->kind == RECORD_WANT)
		fprintf(out, "want" X " %s %s\n", r->start, r->name, r->dso);
	else
		fprintf(out, "%s" X X " %s\n", r->kind == RECORD_LOAD ? "load" : "unload",
			r->start, r->end - r->start, r->name);
}

static void print_table(const struct elf_table *table, FILE *out)
{
	u64 end = 0;

	fprintf(out, "elf %s" X X X " %s\n", table->owner, table->type, table->machine,
		table->flags, table->build_id ? table->build_id : "-");
	FOR_EACH(s, table->sections)
		fprintf(out, "section" X X X X X X X " %s\n", s->type, s->flags, s->addr,
			s->offset, s->size, s->align, s->loaded_at, s->name);
	FOR_EACH(s, table->symbols) {
		/* The gap to the last symbol compresses far better than an address. */
		bool near = s->value >= end && s->value - end < 0x10000;

		fprintf(out, "elfsym" X " %s%" PRIx64 X X X " %s\n", s->section, near ? "+" : "",
			near ? s->value - end : s->value, s->size, s->info, s->other, s->name);
		end = s->value + s->size;
	}
}

void layout_print(const struct layout *layout, FILE *out)
{
	fprintf(out, "layout %d\n", LAYOUT_VERSION);
	if (layout->origin)
		fprintf(out, "origin %s\n", layout->origin);
	fprintf(out, "arch %s\nword %d %s\npage-size" X "\n", layout->arch,
		layout->is_64_bit ? 64 : 32, layout->big_endian ? "big" : "little",
		layout->page_size);
	if (layout->release)
		fprintf(out, "release %s\n", layout->release);
	if (layout->build_id)
		fprintf(out, "build-id %s\n", layout->build_id);
	FOR_EACH(module, layout->modules)
		fprintf(out, "module %s\n", *module);
	FOR_EACH(record, layout->records)
		print_record(record, "map", out);
	FOR_EACH(record, layout->older_maps)
		print_record(record, "older-map", out);
	FOR_EACH(segment, layout->kcore)
		fprintf(out, "kcore" X X "\n", segment->start, segment->end);
	FOR_EACH(f, layout->functions)
		fprintf(out, "func" X X " %s %s\n", f->start, f->end - f->start, f->name, f->owner);
	FOR_EACH(ksym, layout->ksyms)
		fprintf(out, "sym %s\n", ksym->line);
	FOR_EACH(table, layout->tables)
		print_table(table, out);
	fputs("end\n", out);
}
