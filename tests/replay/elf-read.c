// SPDX-License-Identifier: GPL-2.0-only
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include "elf-table.h"

static void check(const struct reader *in, bool ok)
{
	if (!ok)
		die("%s is not a sound ELF file: %s", in->what, elf_errmsg(-1));
}

static const char *name_at(struct layout *layout, Elf *elf, size_t strings, size_t offset)
{
	const char *name = elf_strptr(elf, strings, offset);

	if (!name || !*name || strpbrk(name, " \t\r\n"))
		return NULL;
	return layout_own(layout, format("%s", name));
}

/* @index gives each of the file's sections its place in the table, plus one. */
static void read_symbols(struct layout *layout, struct elf_table *table, Elf *elf, Elf_Scn *scn,
			 const size_t *index, size_t nr_sections)
{
	Elf_Data *data = elf_getdata(scn, NULL);
	GElf_Shdr shdr;
	GElf_Sym sym;

	gelf_getshdr(scn, &shdr);
	for (int i = 0; data && gelf_getsym(data, i, &sym); i++) {
		const char *name;

		if (sym.st_shndx >= nr_sections || !index[sym.st_shndx])
			continue;
		name = name_at(layout, elf, shdr.sh_link, sym.st_name);
		if (name)
			*PUSH(table->symbols) = (struct elfsym){
				.name = name, .section = index[sym.st_shndx] - 1,
				.value = sym.st_value, .size = sym.st_size,
				.info = sym.st_info, .other = sym.st_other,
			};
	}
}

static int by_place(const void *left, const void *right)
{
	const struct elfsym *a = left, *b = right;

	if (a->section != b->section)
		return COMPARE(a->section, b->section);
	if (a->value != b->value)
		return COMPARE(a->value, b->value);
	return a->size != b->size ? COMPARE(a->size, b->size) : strcmp(a->name, b->name);
}

struct elf_table *elf_table_read(struct layout *layout, const char *owner, const struct reader *in)
{
	struct elf_table *table = PUSH(layout->tables);
	size_t nr_sections = 0, names = 0, *index;
	Elf_Scn *scn = NULL, *symtab = NULL;
	GElf_Ehdr ehdr = { 0 };
	Elf *elf;

	elf_version(EV_CURRENT);
	elf = elf_memory((char *)in->data, in->size);
	check(in, elf && gelf_getehdr(elf, &ehdr) && !elf_getshdrnum(elf, &nr_sections) &&
		  !elf_getshdrstrndx(elf, &names));
	table->owner = owner;
	table->type = ehdr.e_type;
	table->machine = ehdr.e_machine;
	table->flags = ehdr.e_flags;

	index = zalloc(nr_sections * sizeof(*index));
	while ((scn = elf_nextscn(elf, scn))) {
		GElf_Shdr shdr = { 0 };
		const char *name;

		check(in, gelf_getshdr(scn, &shdr));
		if (shdr.sh_type == SHT_SYMTAB)
			symtab = scn;
		name = name_at(layout, elf, names, shdr.sh_name);
		if (!(shdr.sh_flags & SHF_ALLOC) || !name)
			continue;
		*PUSH(table->sections) = (struct section){
			.name = name, .type = shdr.sh_type, .flags = shdr.sh_flags,
			.addr = shdr.sh_addr, .offset = shdr.sh_offset, .size = shdr.sh_size,
			.align = shdr.sh_addralign,
		};
		index[elf_ndxscn(scn)] = table->sections.nr;
		if (shdr.sh_type == SHT_NOTE && !table->build_id) {
			struct reader notes = *in;

			notes.data = get_bytes(in, shdr.sh_offset, shdr.sh_size);
			notes.size = shdr.sh_size;
			table->build_id = layout_own(layout, get_build_id(&notes));
		}
	}
	if (!symtab)
		die("%s has no symbol table", in->what);
	read_symbols(layout, table, elf, symtab, index, nr_sections);
	/* In address order, vmlinux's names repeat kallsyms' and cost little to store. */
	if (ehdr.e_type != ET_REL)
		SORT(table->symbols, by_place);
	free(index);
	elf_end(elf);
	return table;
}

#define FIELD(in, at, type, field) get(in, (at) + offsetof(type, field), sizeof(((type *)0)->field))
#define EITHER(in, at, type, field) (layout->is_64_bit ? FIELD(in, at, Elf64_##type, field) : \
							 FIELD(in, at, Elf32_##type, field))

/* Not through libelf, which refuses a file that is cut after its first page. */
void kcore_read(struct layout *layout, const struct reader *in)
{
	u64 at = EITHER(in, 0, Ehdr, e_phoff), size = EITHER(in, 0, Ehdr, e_phentsize);

	for (u64 left = EITHER(in, 0, Ehdr, e_phnum); left && at + size <= in->size; left--) {
		u64 start = EITHER(in, at, Phdr, p_vaddr);

		if (EITHER(in, at, Phdr, p_type) == PT_LOAD)
			*PUSH(layout->kcore) = (struct extent){
				.start = start, .end = start + EITHER(in, at, Phdr, p_memsz),
			};
		at += size;
	}
}
