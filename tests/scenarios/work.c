// SPDX-License-Identifier: GPL-2.0-only
/* The program that the scenarios sample, and that perf top watches. */
#include <unistd.h>

#ifndef noinline
#define noinline __attribute__((__noinline__))
#endif

long table[512];

static inline __attribute__((__always_inline__)) long mix(long a, long b)
{
	return a * 31 + b;
}

noinline long leaf(long n)
{
	long sum = 0;

	for (long i = 0; i < n; i++)
		sum = i & 1 ? mix(sum, table[i % 512]) : sum + i;
	return sum;
}

noinline long middle(long n)
{
	table[n % 512] = mix(leaf(n), n);
	return leaf(n / 2) + 1;
}

int main(void)
{
	/* It ends by itself if its test does not end it. */
	alarm(120);
	for (;;)
		middle(100000);
}
