// SPDX-License-Identifier: GPL-2.0-only
/*
 * Preloaded into a program, this opens the file FAKE_MODULES in place of /proc/modules.
 * It then creates the file FAKE_MODULES_MARK, if that is set.
 */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Not through dlsym(), whose version would keep this from loading beside an older glibc. */
void *libc_fopen(const char *path, const char *mode) __asm__("_IO_fopen");

void *fopen64(const char *path, const char *mode)
{
	const char *fake = getenv("FAKE_MODULES"), *mark = getenv("FAKE_MODULES_MARK");

	if (!fake || strcmp(path, "/proc/modules") != 0)
		return libc_fopen(path, mode);
	if (mark)
		close(creat(mark, 0600));
	return libc_fopen(fake, mode);
}
