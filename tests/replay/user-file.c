// SPDX-License-Identifier: GPL-2.0-only
/* A user-space ELF file's own tables. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include "file.h"
#include "user-file.h"

bool is_elf_file(const char *path)
{
	char magic[SELFMAG] = "";
	struct stat status;
	/* A look into a pipe would cost a layout its first bytes. */
	FILE *file = !stat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
	bool is_elf = file && fread(magic, SELFMAG, 1, file) && !memcmp(magic, ELFMAG, SELFMAG);

	if (file)
		fclose(file);
	return is_elf;
}

const struct user_section *user_section_named(const struct user_file *file, const char *name)
{
	FOR_EACH(section, file->sections) {
		if (!strcmp(section->name, name))
			return section;
	}
	return NULL;
}

const struct user_section *user_section_at(const struct user_file *file, u64 addr)
{
	FOR_EACH(section, file->sections) {
		if (section->shdr.sh_flags & SHF_ALLOC && section->shdr.sh_type != SHT_NOBITS &&
		    addr - section->shdr.sh_addr < section->shdr.sh_size)
			return section;
	}
	return NULL;
}

u64 user_file_get(const struct user_file *file, u64 addr, size_t size)
{
	const struct user_section *section = user_section_at(file, addr);
	struct reader in = {
		file->path, file->bytes.data, file->bytes.size,
		file->ehdr.e_ident[EI_DATA] == ELFDATA2MSB,
	};

	return section ? get(&in, addr - section->shdr.sh_addr + section->shdr.sh_offset, size) : 0;
}

/* Where the code of a function with that value is. */
static u64 code_address(const struct user_file *binary, u64 value)
{
	const struct user_section *section =
		binary->ehdr.e_machine == EM_PPC64 ? user_section_at(binary, value) : NULL;

	if (section && !strcmp(section->name, ".opd"))
		return user_file_get(binary, value, 8);
	return binary->ehdr.e_machine == EM_ARM ? value & ~1ULL : value;
}

static void read_symbols(struct user_file *file, const struct user_file *binary, Elf_Scn *scn,
			 size_t strings)
{
	Elf_Data *data = elf_getdata(scn, NULL);
	GElf_Sym sym;

	for (int i = 0; gelf_getsym(data, i, &sym); i++) {
		const char *name = elf_strptr(file->elf, strings, sym.st_name);
		int type = GELF_ST_TYPE(sym.st_info);
		bool is_function = type == STT_FUNC || type == STT_GNU_IFUNC;

		/* A mapping symbol, such as $t, names nothing. */
		if (!name || !*name || *name == '$' || !sym.st_shndx ||
		    (!is_function && type != STT_NOTYPE && type != STT_OBJECT))
			continue;
		*PUSH(file->symbols) = (struct user_symbol){
			.name = name, .is_ifunc = type == STT_GNU_IFUNC,
			.start = is_function ? code_address(binary, sym.st_value) : sym.st_value,
			.size = is_function ? sym.st_size : 0,
			.info = sym.st_info, .stated_size = sym.st_size,
		};
	}
}

static void read_relocations(struct user_file *file, Elf_Scn *scn, size_t table)
{
	Elf_Data *data = elf_getdata(scn, NULL), *symbols = elf_getdata(elf_getscn(file->elf, table), NULL);
	GElf_Shdr shdr = { 0 };
	GElf_Rela rela;
	GElf_Rel rel = { 0 };
	GElf_Sym sym;

	gelf_getshdr(elf_getscn(file->elf, table), &shdr);
	for (int i = 0; gelf_getrela(data, i, &rela) || gelf_getrel(data, i, &rel); i++) {
		struct user_relocation *relocation = PUSH(file->relocations);

		if (data->d_type == ELF_T_REL)
			rela = (GElf_Rela){ rel.r_offset, rel.r_info,
					    (int64_t)user_file_get(file, rel.r_offset, 4) };
		relocation->slot = rela.r_offset;
		relocation->addend = code_address(file, rela.r_addend);
		if (GELF_R_SYM(rela.r_info) && gelf_getsym(symbols, GELF_R_SYM(rela.r_info), &sym))
			relocation->name = elf_strptr(file->elf, shdr.sh_link, sym.st_name);
	}
}

static int by_start(const void *left, const void *right)
{
	const struct user_symbol *a = left, *b = right;

	return a->start != b->start ? COMPARE(a->start, b->start) : strcmp(a->name, b->name);
}

static int by_slot(const void *left, const void *right)
{
	const struct user_relocation *a = left, *b = right;

	return COMPARE(a->slot, b->slot);
}

const struct user_relocation *user_relocation_of(const struct user_file *file, u64 slot)
{
	struct user_relocation key = { .slot = slot };

	return file->relocations.nr ?
	       bsearch(&key, file->relocations.at, file->relocations.nr, sizeof(key), by_slot) : NULL;
}

void user_file_open(struct user_file *file, const char *path, const struct user_file *binary)
{
	Elf_Scn *scn = NULL;
	size_t names;

	*file = (struct user_file){ .path = path, .bytes = file_read(path) };
	elf_version(EV_CURRENT);
	file->elf = elf_memory(file->bytes.data, file->bytes.size);
	if (!file->elf || !gelf_getehdr(file->elf, &file->ehdr) || elf_getshdrstrndx(file->elf, &names))
		die("%s is not a sound ELF file", path);
	if (file->ehdr.e_type != ET_EXEC && file->ehdr.e_type != ET_DYN)
		die("%s is neither a program nor a shared library", path);

	while ((scn = elf_nextscn(file->elf, scn))) {
		struct user_section *section = PUSH(file->sections);

		if (!gelf_getshdr(scn, &section->shdr))
			die("%s is not a sound ELF file: %s", path, elf_errmsg(-1));
		section->name = elf_strptr(file->elf, names, section->shdr.sh_name) ?: "";
	}
	FOR_EACH(section, file->sections) {
		const GElf_Shdr *shdr = &section->shdr;

		scn = elf_nextscn(file->elf, scn);
		if (shdr->sh_type == SHT_SYMTAB || shdr->sh_type == SHT_DYNSYM)
			read_symbols(file, binary ?: file, scn, shdr->sh_link);
		else if ((shdr->sh_type == SHT_RELA || shdr->sh_type == SHT_REL) && shdr->sh_flags & SHF_ALLOC)
			read_relocations(file, scn, shdr->sh_link);
	}
	SORT(file->symbols, by_start);
	SORT(file->relocations, by_slot);
}

void user_file_free(struct user_file *file)
{
	FOR_EACH(stub, file->stubs)
		free(stub->name);
	free(file->stubs.at);
	free(file->fdes.at);
	free(file->sections.at);
	free(file->symbols.at);
	free(file->relocations.at);
	elf_end(file->elf);
	free(file->bytes.data);
}
