// SPDX-License-Identifier: GPL-2.0-only
/* perf's index of symbols that overlap, beside a search of all ranges from the last. */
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

static void insert(struct rb_root_cached *symbols, struct symbol *sym)
{
	struct rb_node **link = &symbols->rb_root.rb_node, *parent = NULL;

	while (*link) {
		parent = *link;
		link = sym->start < ((struct symbol *)parent)->start ? &parent->rb_left : &parent->rb_right;
	}
	rb_link_node(&sym->rb_node, parent, link);
	rb_insert_color(&sym->rb_node, &symbols->rb_root);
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
	while (nr--) {
		if (all[nr].start <= addr && addr < all[nr].end)
			return all[nr].sym;
	}
	return NULL;
}

/* Two bytes are a line: its start and its size. Half lie at the top of memory. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct rb_root_cached symbols = { 0 }, ranges = { 0 };
	struct line all[MAX_LINES];
	size_t nr = 0;

	for (; size >= 2 && nr < MAX_LINES; data += 2, size -= 2) {
		u64 start = (int8_t)data[0];
		struct symbol *sym;

		/* No symbol wraps. */
		if (start + data[1] < start)
			continue;
		sym = calloc(1, sizeof(*sym) + 2);
		sym->start = start;
		sym->end = start + data[1];
		all[nr++] = (struct line){ start, start + data[1], sym };
		insert(&symbols, sym);
		if (symbol_ranges__add(&ranges, sym, start))
			abort();
	}

	for (size_t i = 0; i < 4 * nr; i++) {
		u64 addr = (i & 2 ? all[i / 4].end : all[i / 4].start) - (i & 1);

		if (symbol_ranges__find(&ranges, &symbols, addr) != last_to_cover(all, nr, addr))
			abort();
	}
	delete_tree(symbols.rb_root.rb_node);
	intervals__free(&ranges);
	return 0;
}
