// SPDX-License-Identifier: GPL-2.0-only
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include "elf-table.h"
#include "file.h"

struct output {
	const char *path;
	FILE *file;
	Elf *elf;
	GElf_Ehdr ehdr;
	struct buffer names;	/* .shstrtab */
	u64 end;		/* of the last section in the file */
};

static void check(const struct output *out, bool ok)
{
	if (!ok)
		die("cannot write %s: %s", out->path, elf_errmsg(-1));
}

static void begin(struct output *out, const struct layout *layout, const char *path)
{
	*out = (struct output){ .path = path, .file = file_create(path) };
	elf_version(EV_CURRENT);
	out->elf = elf_begin(fileno(out->file), ELF_C_WRITE, NULL);
	check(out, out->elf && gelf_newehdr(out->elf, layout->is_64_bit ? ELFCLASS64 : ELFCLASS32));
	check(out, gelf_getehdr(out->elf, &out->ehdr));
	out->ehdr.e_ident[EI_DATA] = layout->big_endian ? ELFDATA2MSB : ELFDATA2LSB;
	out->ehdr.e_version = EV_CURRENT;
	check(out, gelf_update_ehdr(out->elf, &out->ehdr));
	out->end = sizeof(Elf64_Ehdr);
}

static void finish(struct output *out)
{
	check(out, elf_update(out->elf, ELF_C_WRITE) >= 0);
	elf_end(out->elf);
	file_close(out->file, out->path);
	free(out->names.data);
}

static u32 add_string(struct buffer *strings, const char *text)
{
	if (!strings->size)
		buffer_add(strings, NULL, 1);
	buffer_add(strings, text, strlen(text) + 1);
	return strings->size - strlen(text) - 1;
}

static Elf_Scn *add_section(struct output *out, GElf_Shdr *shdr)
{
	Elf_Scn *scn = elf_newscn(out->elf);

	check(out, scn && gelf_update_shdr(scn, shdr));
	if (shdr->sh_type != SHT_NOBITS && shdr->sh_offset + shdr->sh_size > out->end)
		out->end = shdr->sh_offset + shdr->sh_size;
	return scn;
}

static Elf_Data *add_data(struct output *out, Elf_Scn *scn, const struct buffer *bytes)
{
	Elf_Data *data = elf_newdata(scn);

	check(out, data);
	data->d_buf = bytes->data;
	data->d_size = bytes->size;
	data->d_align = 1;
	return data;
}

/* Put a section with these bytes after all others. */
static Elf_Data *append(struct output *out, GElf_Shdr shdr, const struct buffer *bytes)
{
	shdr.sh_offset = align_up(out->end, 8);
	shdr.sh_size = bytes->size;
	shdr.sh_addralign = 8;
	return add_data(out, add_section(out, &shdr), bytes);
}

static void add_sections(struct output *out, const struct elf_table *table,
			 const struct buffer *note)
{
	FOR_EACH(section, table->sections) {
		GElf_Shdr shdr = {
			.sh_name = add_string(&out->names, section->name),
			.sh_type = section->type == SHT_NOBITS ? SHT_NOBITS : SHT_PROGBITS,
			.sh_flags = section->flags & (SHF_WRITE | SHF_ALLOC | SHF_EXECINSTR),
			.sh_addr = section->addr, .sh_offset = section->offset,
			.sh_size = section->size, .sh_addralign = section->align,
		};
		bool is_id = note->size && note->size <= section->size &&
			     (!strcmp(section->name, ".note.gnu.build-id") ||
			      !strcmp(section->name, ".notes"));
		Elf_Scn *scn;

		if (is_id) {
			shdr.sh_type = SHT_NOTE;
			shdr.sh_size = note->size;
		}
		scn = add_section(out, &shdr);
		if (is_id || section->content)
			add_data(out, scn, is_id ? note : section->content);
	}
}

static void add_symbols(struct output *out, const struct elf_table *table,
			struct buffer *symbols, struct buffer *strings)
{
	size_t size = gelf_fsize(out->elf, ELF_T_SYM, 1, EV_CURRENT);
	/* ELF wants the local symbols first, after one that is all zeros. */
	int next_local = 1, next_other = 1;
	Elf_Data *data;

	FOR_EACH(symbol, table->symbols)
		next_other += GELF_ST_BIND(symbol->info) == STB_LOCAL;
	buffer_add(symbols, NULL, (table->symbols.nr + 1) * size);
	data = append(out, (GElf_Shdr){
		.sh_name = add_string(&out->names, ".symtab"), .sh_type = SHT_SYMTAB,
		.sh_link = table->sections.nr + 2, .sh_info = next_other, .sh_entsize = size,
	}, symbols);
	data->d_type = ELF_T_SYM;
	add_string(strings, "");
	FOR_EACH(symbol, table->symbols) {
		int *next = GELF_ST_BIND(symbol->info) == STB_LOCAL ? &next_local : &next_other;
		GElf_Sym sym = {
			.st_name = add_string(strings, symbol->name), .st_value = symbol->value,
			.st_size = symbol->size, .st_info = symbol->info, .st_other = symbol->other,
			.st_shndx = symbol->section + 1,
		};

		check(out, gelf_update_sym(data, (*next)++, &sym));
	}
	append(out, (GElf_Shdr){
		.sh_name = add_string(&out->names, ".strtab"), .sh_type = SHT_STRTAB,
	}, strings);
}

/* A table keeps no relocations, but those of s390 tell that a GOT and PLT come before the code. */
static void add_plt_relocation(struct output *out, const struct elf_table *table,
			       struct buffer *bytes)
{
	GElf_Rela rela = { .r_info = GELF_R_INFO(0, R_390_PLT32DBL) };
	bool has_got = table->has_got;
	Elf_Data *data;

	FOR_EACH(section, table->sections)
		has_got |= !strcmp(section->name, ".text") && section->loaded_at % 4096;
	if (table->machine != EM_S390 || !has_got)
		return;
	buffer_add(bytes, NULL, sizeof(Elf64_Rela));
	data = append(out, (GElf_Shdr){
		.sh_name = add_string(&out->names, ".rela.text"), .sh_type = SHT_RELA,
		.sh_link = table->sections.nr + 1, .sh_entsize = bytes->size,
	}, bytes);
	data->d_type = ELF_T_RELA;
	check(out, gelf_update_rela(data, 0, &rela));
}

void elf_table_write(const struct layout *layout, const struct elf_table *table, const char *path)
{
	struct writer note = { .big_endian = layout->big_endian };
	struct buffer symbols = { 0 }, strings = { 0 }, relocation = { 0 };
	struct output out;

	if (table->build_id) {
		put(&note, sizeof("GNU"), 4);
		put(&note, strlen(table->build_id) / 2, 4);
		put(&note, NT_GNU_BUILD_ID, 4);
		put_text(&note, "GNU", 4);
		put_hex(&note, table->build_id, align_up(strlen(table->build_id) / 2, 4));
	}
	begin(&out, layout, path);
	elf_flagelf(out.elf, ELF_C_SET, ELF_F_LAYOUT | ELF_F_PERMISSIVE);
	add_sections(&out, table, &note.buffer);
	add_symbols(&out, table, &symbols, &strings);
	add_plt_relocation(&out, table, &relocation);
	append(&out, (GElf_Shdr){
		.sh_name = add_string(&out.names, ".shstrtab"), .sh_type = SHT_STRTAB,
	}, &out.names);

	out.ehdr.e_type = table->type;
	out.ehdr.e_machine = table->machine;
	out.ehdr.e_flags = table->flags;
	out.ehdr.e_shstrndx = table->sections.nr + 3 + !!relocation.size;
	out.ehdr.e_shoff = align_up(out.end, 8);
	check(&out, gelf_update_ehdr(out.elf, &out.ehdr));
	finish(&out);
	free(note.buffer.data);
	free(symbols.data);
	free(strings.data);
	free(relocation.data);
}

void kcore_write(const struct layout *layout, const struct extent *segments, size_t nr,
		 const char *path)
{
	u64 lowest = UINT64_MAX;
	struct output out;

	begin(&out, layout, path);
	out.ehdr.e_type = ET_CORE;
	out.ehdr.e_machine = layout->tables.nr ? layout->tables.at[0].machine : EM_NONE;
	check(&out, gelf_update_ehdr(out.elf, &out.ehdr) && gelf_newphdr(out.elf, nr));
	for (size_t i = 0; i < nr; i++)
		lowest = segments[i].start < lowest ? segments[i].start : lowest;
	for (size_t i = 0; i < nr; i++) {
		u64 size = segments[i].end - segments[i].start;
		/* As in the kernel's file, offsets follow addresses. */
		GElf_Phdr phdr = {
			.p_type = PT_LOAD, .p_flags = PF_R | PF_W | PF_X,
			.p_offset = segments[i].start - lowest + layout->page_size,
			.p_vaddr = segments[i].start, .p_filesz = size, .p_memsz = size,
		};

		check(&out, gelf_update_phdr(out.elf, (int)i, &phdr));
	}
	finish(&out);
}
