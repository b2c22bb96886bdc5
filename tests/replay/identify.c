// SPDX-License-Identifier: GPL-2.0-only
#include <gelf.h>
#include <stdlib.h>
#include "bytes.h"
#include "file.h"
#include "identify.h"

/* The names of qemu-user, by word size and then by byte order. */
static const struct {
	unsigned int machine;
	const char *little_32, *big_32, *little_64, *big_64;
} architectures[] = {
	{ EM_X86_64,	NULL, NULL, "x86_64", NULL },
	{ EM_386,	"i386", NULL, NULL, NULL },
	{ EM_ARM,	"arm", "armeb", NULL, NULL },
	{ EM_AARCH64,	NULL, NULL, "aarch64", "aarch64_be" },
	{ EM_PPC,	NULL, "ppc", NULL, NULL },
	{ EM_PPC64,	NULL, NULL, "ppc64le", "ppc64" },
	{ EM_S390,	NULL, NULL, NULL, "s390x" },
	{ EM_RISCV,	"riscv32", NULL, "riscv64", NULL },
	{ EM_MIPS,	"mipsel", "mips", "mips64el", "mips64" },
	{ EM_SPARCV9,	NULL, NULL, NULL, "sparc64" },
};

static const char *architecture(const GElf_Ehdr *ehdr)
{
	bool big = ehdr->e_ident[EI_DATA] == ELFDATA2MSB;

	for (size_t i = 0; i < ARRAY_SIZE(architectures); i++) {
		if (architectures[i].machine != ehdr->e_machine)
			continue;
		if (ehdr->e_ident[EI_CLASS] == ELFCLASS64)
			return big ? architectures[i].big_64 : architectures[i].little_64;
		return big ? architectures[i].big_32 : architectures[i].little_32;
	}
	return NULL;
}

static char *build_id(Elf *elf, const struct reader *in)
{
	Elf_Scn *scn = NULL;
	char *id = NULL;

	while (!id && (scn = elf_nextscn(elf, scn))) {
		struct reader notes = *in;
		GElf_Shdr shdr;

		if (!gelf_getshdr(scn, &shdr) || shdr.sh_type != SHT_NOTE)
			continue;
		notes.data = get_bytes(in, shdr.sh_offset, shdr.sh_size);
		notes.size = shdr.sh_size;
		id = get_build_id(&notes);
	}
	return id;
}

void identify(const char *path)
{
	struct buffer file = file_read(path);
	const char *name;
	GElf_Ehdr ehdr;
	Elf *elf;
	char *id;

	elf_version(EV_CURRENT);
	elf = elf_memory(file.data, file.size);
	if (!elf || !gelf_getehdr(elf, &ehdr))
		die("%s is not an ELF file", path);
	name = architecture(&ehdr);
	id = build_id(elf, &(struct reader){ path, file.data, file.size,
					     ehdr.e_ident[EI_DATA] == ELFDATA2MSB });
	printf("%s %s\n", name ? name : "unknown", id ? id : "none");
	free(id);
	elf_end(elf);
	free(file.data);
}
