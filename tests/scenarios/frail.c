// SPDX-License-Identifier: GPL-2.0-only
/* A program with one allocation for each outcome of a sweep. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void)
{
	setbuf(stdout, NULL);
	free(malloc(1));
	if (!malloc(2))
		return fputs("out of memory\n", stderr), 1;
	if (!malloc(3))
		abort();
	if (!malloc(4))
		pause();
	if (malloc(5))
		puts("result");
	if (!malloc(6))
		return fputs("incompatible file format\n", stderr), 1;
	return !malloc(7);
}
