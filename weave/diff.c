// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <string.h>
#include <sys/param.h>
#include "diff.h"
#include "patch.h"

#define CONTEXT 3UL
#define HEADING_SIZE 40

/* "START,COUNT" for the side that lacks the lines with the sign @other. */
static const char *range(const char *signs, size_t start, size_t end, char other)
{
	size_t before = 0, count = 0;

	for (size_t i = 0; i < end; i++)
		*(i < start ? &before : &count) += signs[i] != other;
	return count == 1 ? format("%zu", before + 1) : format("%zu,%zu", before + !!count, count);
}

static void print_heading(FILE *out, struct lines text, const char *signs, size_t start)
{
	struct lines old = {};
	const char *heading;
	int size;

	for (size_t i = 0; i < start && i < text.nr; i++) {
		if (signs[i] != '+')
			*PUSH(old) = text.at[i];
	}
	heading = heading_above(old, old.nr);
	if (!heading)
		return;
	for (size = strnlen(heading, HEADING_SIZE); isspace((u8)heading[size - 1]);)
		size--;
	fprintf(out, " %.*s", size, heading);
}

void diff_print(FILE *out, const char *path, struct lines text, const char *signs)
{
	size_t next = strspn(signs, " ");

	if (next == text.nr)
		return;
	fprintf(out, "--- %s\n", strpbrk(signs, " -") ? format("a/%s", path) : "/dev/null");
	fprintf(out, "+++ %s\n", strpbrk(signs, " +") ? format("b/%s", path) : "/dev/null");
	while (next < text.nr) {
		size_t start = next - MIN(next, CONTEXT), end;

		do {
			end = next + strcspn(signs + next, " ");
			next = end + strspn(signs + end, " ");
		} while (next < text.nr && next - end <= 2 * CONTEXT);
		end = MIN(end + CONTEXT, text.nr);

		fprintf(out, "@@ -%s +%s @@", range(signs, start, end, '+'),
			range(signs, start, end, '-'));
		print_heading(out, text, signs, start);
		fputc('\n', out);
		for (size_t i = start; i < end; i++)
			fprintf(out, "%c%s\n", signs[i], text.at[i]);
	}
}
