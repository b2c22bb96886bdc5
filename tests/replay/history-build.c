// SPDX-License-Identifier: GPL-2.0-only
/* A history's modules: compiling one, changing it, and its .ko file. */
#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include "elf-table.h"
#include "history.h"

#define ARM_PLT_SIZE 0x80
#define NOTE_SIZE 0x24

static const char *const section_names[NR_CODE_SECTIONS] = {
	".text", ".text.unlikely", ".init.text", ".exit.text",
};

static const char *add_function(struct history *h, struct build *build, size_t at,
				enum code_section section)
{
	static const char *const kinds[NR_CODE_SECTIONS] = { "fn", "cold", "init", "exit" };
	struct function *f = &build->functions[at];

	memmove(f + 1, f, (build->nr++ - at) * sizeof(*f));
	*f = (struct function){ .section = section };
	f->name = TEXT_OF(h, "%s_%s%u", build->module, kinds[section], ++h->serial);
	f->size = 8 + 4 * pick(h, section == CODE_TEXT && chance(h, 30) ? 0x600 : 0x60);
	f->is_global = section == CODE_TEXT && chance(h, 30);
	return f->name;
}

static u64 random_got(struct history *h)
{
	if (h->arch->machine != EM_S390 || chance(h, 30))
		return 0;
	return 8 + 8 * pick(h, chance(h, 15) ? 0x400 : 0x100);
}

/* As layout_sections() in kernel/module/main.c: in the file's order, with init code apart. */
static const struct build *link_build(struct history *h, struct build *build)
{
	u64 end = 0;

	memset(build->size, 0, sizeof(build->size));
	for (struct function *f = build->functions; f < build->functions + build->nr; f++) {
		f->offset = align_up(build->size[f->section], h->arch->alignment);
		build->size[f->section] = f->offset + f->size;
	}
	for (size_t i = 0; i < NR_CODE_SECTIONS; i++) {
		enum code_section section = build->order[i];

		if (section == CODE_INIT || !build->size[section])
			continue;
		build->start[section] = align_up(end, h->arch->alignment);
		end = build->start[section] + build->size[section];
	}
	if (h->arch->machine == EM_ARM)
		end = align_up(end, 64) + ARM_PLT_SIZE;
	build->code_pages = align_up(build->got + end, PAGE);
	build->id = random_build_id(h);
	build->version++;
	return build;
}

static struct build *new_build(struct history *h)
{
	return (struct build *)layout_own(&h->layout, zalloc(sizeof(struct build)));
}

const struct build *build_first(struct history *h, const char *module)
{
	static const enum code_section orders[][NR_CODE_SECTIONS] = {
		{ CODE_TEXT, CODE_UNLIKELY, CODE_INIT, CODE_EXIT },
		{ CODE_TEXT, CODE_INIT, CODE_EXIT, CODE_UNLIKELY },
		{ CODE_UNLIKELY, CODE_TEXT, CODE_INIT, CODE_EXIT },
	};
	struct build *build = new_build(h);

	build->module = module;
	build->variable = TEXT_OF(h, "%s_state", module);
	/* Root's map on s390 would leave out code that lies before .text. */
	memcpy(build->order, orders[pick(h, h->arch->machine == EM_S390 ? 2 : 3)], sizeof(*orders));
	for (u64 n = 2 + pick(h, 5); n; n--)
		add_function(h, build, build->nr, CODE_TEXT);
	for (enum code_section section = CODE_UNLIKELY; section < NR_CODE_SECTIONS; section++) {
		for (u64 n = pick(h, 3); n; n--)
			add_function(h, build, build->nr, section);
	}
	build->got = random_got(h);
	build->data_pages = PAGE * (1 + pick(h, 4));
	return link_build(h, build);
}

const struct build *build_again(struct history *h, const struct build *old)
{
	struct build *build = new_build(h);
	size_t at = pick(h, old->nr), in_text = 0;
	struct function *f = &build->functions[at];
	u64 kind = pick(h, 10);
	const char *change;

	*build = *old;
	FOR_EACH_FUNCTION(other, old)
		in_text += other->section == CODE_TEXT;
	if (kind < 4 && build->nr < MAX_FUNCTIONS) {
		change = TEXT_OF(h, "%s is added", add_function(h, build, at, f->section));
	} else if (kind < 6 && in_text > 1) {
		change = TEXT_OF(h, "%s is removed", f->name);
		memmove(f, f + 1, (--build->nr - at) * sizeof(*f));
	} else if (kind < 9) {
		change = TEXT_OF(h, "%s grows", f->name);
		f->size += 4 + 4 * pick(h, chance(h, 30) ? 0x1000 : 0x40);
	} else {
		change = "only a constant changes";
	}
	if (kind < 4 && chance(h, 50))
		build->got = random_got(h);
	link_build(h, build);
	tell(h, "[%s] is rebuilt and installed as build %u: %s.", build->module, build->version,
	     change);
	return build;
}

static struct section *add_section(struct elf_table *table, const char *name, u64 flags, u64 size,
				   u64 align)
{
	u64 end = sizeof(Elf64_Ehdr);
	struct section *section;

	FOR_EACH(before, table->sections)
		end = before->offset + before->size;
	section = PUSH(table->sections);
	*section = (struct section){
		.name = name, .type = SHT_PROGBITS, .flags = SHF_ALLOC | flags,
		.offset = align_up(end, align), .size = size, .align = align,
	};
	return section;
}

static void add_code(const struct history *h, struct elf_table *table, const struct build *build,
		     enum code_section section)
{
	add_section(table, section_names[section], SHF_EXECINSTR, build->size[section],
		    h->arch->alignment);
	FOR_EACH_FUNCTION(f, build) {
		if (f->section == section)
			*PUSH(table->symbols) = (struct elfsym){
				f->name, table->sections.nr - 1, f->offset, f->size,
				ELF64_ST_INFO(f->is_global ? STB_GLOBAL : STB_LOCAL, STT_FUNC), 0,
			};
	}
}

void build_write(const struct history *h, const struct build *build, const char *path)
{
	struct elf_table table = {
		.build_id = build->id, .type = ET_REL, .machine = h->arch->machine,
		.has_got = build->got,
	};
	char *magic = format("vermagic=%s SMP mod_unload ", h->layout.release);
	struct buffer modinfo = { .data = magic, .size = strlen(magic) + 1 };

	for (size_t i = 0; i < NR_CODE_SECTIONS; i++) {
		if (build->size[build->order[i]])
			add_code(h, &table, build, build->order[i]);
	}
	add_section(&table, ".data", SHF_WRITE, 0x40, 8);
	*PUSH(table.symbols) = (struct elfsym){
		build->variable, table.sections.nr - 1, 0, 0x40, ELF64_ST_INFO(STB_LOCAL, STT_OBJECT), 0,
	};
	if (h->arch->machine == EM_ARM)
		add_section(&table, ".plt", SHF_EXECINSTR, 1, 1);
	add_section(&table, ".modinfo", 0, modinfo.size, 1)->content = &modinfo;
	add_section(&table, ".note.gnu.build-id", 0, NOTE_SIZE, 4);
	elf_table_write(&h->layout, &table, path);
	free(table.sections.at);
	free(table.symbols.at);
	free(magic);
}
