// SPDX-License-Identifier: GPL-2.0-only
/* For LD_PRELOAD: a rename returns only when a child has ended, as if the machine were busy. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>

int rename(const char *from, const char *to)
{
	int result = renameat(AT_FDCWD, from, AT_FDCWD, to);
	siginfo_t info;

	waitid(P_ALL, 0, &info, WEXITED | WNOWAIT);
	return result;
}
