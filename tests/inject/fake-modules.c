// SPDX-License-Identifier: GPL-2.0-only
/*
 * Preloaded into a program, this opens the file FAKE_MODULES in place of /proc/modules.
 * It then creates the file FAKE_MODULES_MARK, if that is set.
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void *fopen64(const char *path, const char *mode)
{
	void *(*real)(const char *path, const char *mode) = dlsym(RTLD_NEXT, "fopen64");
	const char *fake = getenv("FAKE_MODULES"), *mark = getenv("FAKE_MODULES_MARK");

	if (!fake || strcmp(path, "/proc/modules") != 0)
		return real(path, mode);
	if (mark)
		close(creat(mark, 0600));
	return real(fake, mode);
}
