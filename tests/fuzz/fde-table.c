// SPDX-License-Identifier: GPL-2.0-only
/* perf's reader of unwind tables. Whatever the file, the entries are sorted and do not overlap. */
#include <libelf.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include "fde-table.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int fd = memfd_create("elf", 0);
	struct fde_table table = { 0 };
	u64 end = 0;

	if (elf_version(EV_CURRENT) == EV_NONE || write(fd, data, size) != (ssize_t)size)
		abort();
	fde_table__read(&table, fd, fd);
	close(fd);

	for (size_t i = 0; i < table.nr; i++) {
		if (table.at[i].start < end || table.at[i].end <= table.at[i].start)
			abort();
		end = table.at[i].end;
	}
	free(table.at);
	return 0;
}
