// SPDX-License-Identifier: GPL-2.0-only
/* perf's index of symbols that overlap, on the lines of a JIT map, beside a search of all lines from the last. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include "symbol.h"
#include "symbol-ranges.h"

#define MAX_LINES 200

struct line {
	u64 start, end;
	struct symbol *sym;
};

/* Only the index of a whole tree needs these. */
struct symbol_conf symbol_conf;

struct rb_node *rb_next(const struct rb_node *node)
{
	abort();
}

/* Symbols come sorted. The name decides on which side the tree grows, to give it many shapes. */
static void insert(struct rb_root_cached *symbols, struct symbol *sym)
{
	struct rb_node **link = &symbols->rb_root.rb_node;

	if (*link && sym->name[0] & 1) {
		sym->rb_node.rb_left = *link;
	} else {
		while (*link)
			link = &(*link)->rb_right;
	}
	*link = &sym->rb_node;
}

/* The search of util/symbol.c. */
static struct symbol *search(struct rb_node *node, u64 addr)
{
	while (node) {
		struct symbol *sym = (struct symbol *)node;

		if (addr < sym->start)
			node = node->rb_left;
		else if (addr >= sym->end && addr != sym->start)
			node = node->rb_right;
		else
			return sym;
	}
	return NULL;
}

static void delete_tree(struct rb_node *node)
{
	if (!node)
		return;
	delete_tree(node->rb_left);
	delete_tree(node->rb_right);
	free(node);
}

static struct symbol *last_to_cover(const struct line *all, size_t nr, u64 addr)
{
	struct symbol *sizeless = NULL;

	while (nr--) {
		if (all[nr].start <= addr && addr < all[nr].end)
			return all[nr].sym;
		if (!sizeless && all[nr].start == addr)
			sizeless = all[nr].sym;
	}
	return sizeless;
}

/* Three bytes are a line: its start, its size and its name. Half lie at the top of memory. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct rb_root_cached symbols = { 0 };
	struct symbol_ranges *ranges = NULL;
	struct symbol_claims lines = { 0 };
	struct line all[MAX_LINES];
	size_t nr = 0;

	for (; size >= 3 && nr < MAX_LINES; data += 3, size -= 3) {
		u64 start = (int8_t)data[0];
		struct symbol *sym;

		/* The parser refuses a line that wraps. */
		if (start + (data[1] ?: 1) < start)
			continue;
		sym = calloc(1, sizeof(*sym) + 2);
		sym->start = start;
		sym->end = start + (data[1] ?: 1);
		sym->name[0] = (char)data[2];
		all[nr++] = (struct line){ start, start + data[1], sym };
		if (symbol_claims__add(&lines, sym, nr + (data[1] ? SYMBOL_RANK_HIGH : 0)))
			abort();
	}
	if (symbol_ranges__build(&ranges, &lines))
		abort();
	for (size_t i = 0; i < nr; i++) {
		if (lines.at[i].won)
			insert(&symbols, lines.at[i].sym);
		else
			free(lines.at[i].sym);
	}
	free(lines.at);

	for (size_t i = 0; i < 4 * nr; i++) {
		u64 addr = (i & 2 ? all[i / 4].end : all[i / 4].start) - (i & 1);
		struct symbol *sym = symbol_ranges__find(ranges, &symbols, addr);

		if (!sym)
			sym = search(symbols.rb_root.rb_node, addr);
		if (sym != last_to_cover(all, nr, addr))
			abort();
	}
	delete_tree(symbols.rb_root.rb_node);
	free(ranges);
	return 0;
}
