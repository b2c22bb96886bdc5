// SPDX-License-Identifier: GPL-2.0-only
/* Ask s390's arch__fix_module_text_start() about one module. */
#include <stdint.h>
#include <stdio.h>
#include "machine.h"

int verbose, debug_peo_args;

int eprintf(int level, int var, const char *fmt, ...)
{
	return 0;
}

int main(void)
{
	/* The patch adds the last parameter. */
	int (*fix)(u64 *start, u64 *size, const char *name, const char *root_dir) =
		(void *)arch__fix_module_text_start;
	u64 start = 0x3ff80000000, size = 0x2000;

	fix(&start, &size, "[disk]", "");
	printf("[disk] starts at %#jx, and has %#jx bytes\n", (uintmax_t)start, (uintmax_t)size);
	return 0;
}
