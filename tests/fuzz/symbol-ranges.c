// SPDX-License-Identifier: GPL-2.0-only
/* perf's index of symbols that overlap, beside a search of all symbols. */
#include <elf.h>
#include <stdint.h>
#include <stdlib.h>
#include "symbol.h"
#include "symbol-ranges.h"

#define MAX_SYMBOLS 200

struct symbol_conf symbol_conf;

static int by_bounds(const void *left, const void *right)
{
	const struct symbol *a = *(struct symbol *const *)left, *b = *(struct symbol *const *)right;

	if (a->start != b->start)
		return a->start < b->start ? -1 : 1;
	return a->end < b->end ? -1 : a->end > b->end;
}

/* Symbols come sorted. */
static void append(struct rb_root_cached *symbols, struct symbol *sym)
{
	struct rb_node *last = rb_last(&symbols->rb_root);

	rb_link_node(&sym->rb_node, last, last ? &last->rb_right : &symbols->rb_root.rb_node);
	rb_insert_color_cached(&sym->rb_node, symbols, !last);
}

/* The search of util/symbol.c. */
static struct symbol *search(struct rb_node *node, u64 addr)
{
	while (node) {
		struct symbol *sym = (struct symbol *)node;

		if (addr >= sym->start && addr < sym->end)
			return sym;
		node = addr < sym->start ? node->rb_left : node->rb_right;
	}
	return NULL;
}

/* Code wins over data, then the later start, then the shorter. */
static struct symbol *best(struct rb_root_cached *symbols, u64 addr)
{
	struct symbol *found = NULL;

	for (struct rb_node *node = rb_first_cached(symbols); node; node = rb_next(node)) {
		struct symbol *sym = (struct symbol *)node;

		if (addr < sym->start || addr >= sym->end)
			continue;
		if (!found || (symbol__type(sym) == symbol__type(found) ? sym->start > found->start :
									  symbol__type(sym) == STT_FUNC))
			found = sym;
	}
	return found;
}

/* Two bytes are a symbol: its start, and its size and type. Half lie at the top of memory. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct rb_root_cached symbols = { 0 }, ranges = { 0 };
	struct symbol *all[MAX_SYMBOLS];
	size_t nr = 0;

	for (; size >= 2 && nr < MAX_SYMBOLS; data += 2, size -= 2) {
		u64 start = (int8_t)data[0], end = start + data[1] / 2;

		if (end <= start)
			continue;
		all[nr] = calloc(1, sizeof(**all) + 1);
		all[nr]->start = start;
		all[nr]->end = end;
		all[nr++]->flags = (data[1] % 2 ? STT_OBJECT : STT_FUNC) << SYMBOL_FLAG_TYPE_SHIFT;
	}
	qsort(all, nr, sizeof(*all), by_bounds);
	/* Of aliases with one size, perf keeps one. */
	for (size_t i = 0; i < nr; i++) {
		if (!i || by_bounds(&all[i - 1], &all[i]))
			append(&symbols, all[i]);
	}
	if (symbol_ranges__of_nested(&ranges, &symbols))
		abort();

	for (size_t i = 0; i < 4 * nr; i++) {
		u64 addr = (i & 2 ? all[i / 4]->end : all[i / 4]->start) - (i & 1);
		struct symbol *sym = symbol_ranges__find(&ranges, &symbols, addr);

		if ((sym ?: search(symbols.rb_root.rb_node, addr)) != best(&symbols, addr))
			abort();
	}
	while (nr)
		free(all[--nr]);
	intervals__free(&ranges);
	return 0;
}
