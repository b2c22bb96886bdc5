// SPDX-License-Identifier: GPL-2.0-only
/* perf's reader of Go's table. Whatever the file, the functions are in order, and none is empty or nameless. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include "gopclntab.h"

static int check(void *arg, u64 offset, u64 size, const char *name)
{
	u64 *end = arg;

	if (offset < *end || !size || !strlen(name))
		abort();
	*end = offset + size;
	return 1;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *image = memcpy(malloc(size), data, size);
	Elf_Scn *section = NULL;
	Elf *elf;

	elf_version(EV_CURRENT);
	elf = elf_memory(image, size);
	while ((section = elf_nextscn(elf, section))) {
		u64 end = 0;

		if (gopclntab__for_each(elf, section, check, &end) < 0)
			abort();
	}
	elf_end(elf);
	free(image);
	return 0;
}
