// SPDX-License-Identifier: GPL-2.0-only
/* perf's reader of PLT stubs. Each input is read as a file of every architecture that has a decoder. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include "plt.h"

static const uint8_t machines[] = { EM_X86_64, EM_386, EM_ARM, EM_AARCH64, EM_S390, EM_PPC64, EM_RISCV };

static void read_as(const uint8_t *data, size_t size, uint8_t machine)
{
	char *image = memcpy(malloc(size), data, size);
	struct plt plt = { .nr = 0 };
	Elf *elf;

	image[offsetof(Elf32_Ehdr, e_machine) + (image[EI_DATA] == ELFDATA2MSB)] = (char)machine;
	elf = elf_memory(image, size);
	if (elf && plt__read(&plt, elf))
		abort();
	if (plt.header_offset + plt.header_size > size || plt.nr > size)
		abort();
	for (size_t i = 0; i < plt.nr; i++) {
		const struct plt_stub *stub = &plt.stubs[i];

		if (!stub->size || stub->offset + stub->size > size || (stub->name && strlen(stub->name) > size))
			abort();
	}
	free(plt.stubs);
	elf_end(elf);
	free(image);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	elf_version(EV_CURRENT);
	for (size_t i = 0; size >= sizeof(Elf32_Ehdr) && i < sizeof(machines); i++)
		read_as(data, size, machines[i]);
	return 0;
}
