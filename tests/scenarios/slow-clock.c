// SPDX-License-Identifier: GPL-2.0-only
/* For LD_PRELOAD: a millisecond passes with each look at the time of day, as if the machine were fast and idle. */
#include <sys/time.h>

int gettimeofday(struct timeval *restrict now, void *restrict zone)
{
	static long looks;

	(void)zone;
	now->tv_sec = 1000000000 + looks / 1000;
	now->tv_usec = looks++ % 1000 * 1000;
	return 0;
}
