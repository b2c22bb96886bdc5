// SPDX-License-Identifier: GPL-2.0-only
/* perf's parser of JIT maps and their index, beside a search of all lines from the last. */
#include <stdio.h>
#include "debug.h"
#include "jit-map.h"
#include "jit-ranges.h"
#include "symbol.h"

#define MAX_LINES 200

int verbose;

int eprintf(int level, int var, const char *fmt, ...)
{
	return 0;
}

static struct symbol *last_to_cover(struct symbol **syms, size_t nr, u64 addr)
{
	struct symbol *sizeless = NULL;

	while (nr--) {
		if (syms[nr]->start <= addr && addr < syms[nr]->end)
			return syms[nr];
		if (!sizeless && syms[nr]->start == addr)
			sizeless = syms[nr];
	}
	return sizeless;
}

static struct symbol *parse(const char *text)
{
	char *line = strdup(text);
	struct symbol *sym = NULL;
	u64 start, size;
	const char *name = jit_map__parse_line(line, &start, &size);

	if (name) {
		if (!*name || start + size < start || name[strlen(name) - 1] == '\r')
			abort();
		sym = calloc(1, sizeof(*sym) + strlen(name) + 1);
		sym->start = start;
		sym->end = start + size;
		memcpy(sym->name, name, strlen(name));
	}
	free(line);
	return sym;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = strndup((const char *)data, size), *rest = text;
	struct symbol *syms[MAX_LINES];
	struct jit_lines lines = { 0 };
	struct jit_ranges *ranges;
	size_t nr = 0;

	while (rest && nr < MAX_LINES) {
		syms[nr] = parse(strsep(&rest, "\n"));
		if (syms[nr] && jit_lines__add(&lines, syms[nr++]))
			abort();
	}
	ranges = jit_ranges__new(&lines, "map");
	for (size_t i = 0; i < 4 * nr; i++) {
		u64 addr = (i & 2 ? syms[i / 4]->end : syms[i / 4]->start) - (i & 1);

		if (jit_ranges__find(ranges, addr) != last_to_cover(syms, nr, addr))
			abort();
	}
	while (nr--)
		free(syms[nr]);
	free(ranges);
	free(lines.at);
	free(text);
	return 0;
}
