// SPDX-License-Identifier: GPL-2.0-only
/* Preloaded into a program, this opens the file FAKE_MODULES in place of /proc/modules. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

void *fopen64(const char *path, const char *mode)
{
	void *(*real)(const char *path, const char *mode) = dlsym(RTLD_NEXT, "fopen64");
	const char *fake = getenv("FAKE_MODULES");

	return real(fake && !strcmp(path, "/proc/modules") ? fake : path, mode);
}
