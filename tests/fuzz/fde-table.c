// SPDX-License-Identifier: GPL-2.0-only
/* perf's reader of unwind tables. Whatever the file, a search gives an entry that is not empty and ends behind it. */
#include <libelf.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include "fde-table.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int fd = memfd_create("elf", 0);
	struct fde_table *table;
	const struct fde *fde;

	if (elf_version(EV_CURRENT) == EV_NONE || write(fd, data, size) != (ssize_t)size)
		abort();
	table = fde_table__new(fd, dup(fd));
	if (!table)
		abort();

	for (u64 end = 0; (fde = fde_table__find_from(table, end)); end = fde->end) {
		if (fde->end <= end || fde->end <= fde->start)
			abort();
	}
	fde_table__delete(table);
	return 0;
}
