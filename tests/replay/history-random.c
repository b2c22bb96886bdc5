// SPDX-License-Identifier: GPL-2.0-only
/* A history's choices, which its seed decides on every machine, and its story. */
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include "history.h"

/* SplitMix64, in which neighbouring seeds give unrelated sequences. */
u64 random_below(u64 *state, u64 choices)
{
	u64 bits = *state += 0x9e3779b97f4a7c15;

	bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
	bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
	return (bits ^ bits >> 31) % choices;
}

u64 pick(struct history *h, u64 choices)
{
	return random_below(&h->random, choices);
}

bool chance(struct history *h, unsigned int percent)
{
	return pick(h, 100) < percent;
}

const char *random_build_id(struct history *h)
{
	u64 bits = pick(h, UINT64_MAX);

	return TEXT_OF(h, "%016" PRIx64 "%016" PRIx64 "%08x", bits, ~bits, ++h->serial);
}

void tell(struct history *h, const char *fmt, ...)
{
	char line[256] = "#   ";
	va_list args;

	va_start(args, fmt);
	vsnprintf(line + strlen(line), sizeof(line) - strlen(line), fmt, args);
	va_end(args);
	buffer_add(&h->story, line, strlen(line));
	buffer_add(&h->story, "\n", 1);
}
