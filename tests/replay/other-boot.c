// SPDX-License-Identifier: GPL-2.0-only
/*
 * Reconstruct the kallsyms of another boot: everything is moved up as by KASLR,
 * the modules' allocations come in the opposite order, and no BPF is loaded.
 */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include "route.h"

#define KASLR_SHIFT 0x2600000

static bool is_jit(const struct ksym *ksym)
{
	return !strcmp(ksym->owner, "[bpf]") || starts_with(ksym->owner, "[__builtin__");
}

static int by_address(const void *a, const void *b)
{
	return COMPARE((*(const struct ksym **)a)->addr, (*(const struct ksym **)b)->addr);
}

/* How far to move each of the layout's symbols to reverse the modules. Free it. */
static u64 *reverse_modules(const struct layout *layout)
{
	u64 *moves = zalloc(layout->ksyms.nr * sizeof(*moves));
	u64 page = layout->page_size, low, high;
	VEC(const struct ksym *) sorted = { 0 };

	FOR_EACH(ksym, layout->ksyms) {
		if (ksym->name && strcmp(ksym->owner, CORE) != 0 && !is_jit(ksym) &&
		    !strchr("au", tolower(ksym->type)))
			*PUSH(sorted) = ksym;
	}
	if (!sorted.nr)
		return moves;
	SORT(sorted, by_address);
	low = sorted.at[0]->addr / page * page;
	/* The last symbol's size is not known here, so leave it ample room. */
	high = align_up(sorted.at[sorted.nr - 1]->addr, page) + 16 * page;

	/* An allocation is a run of pages of one owner, up to the next owner's. */
	for (size_t first = 0, next; first < sorted.nr; first = next) {
		u64 start = sorted.at[first]->addr / page * page, end;

		for (next = first + 1; next < sorted.nr; next++) {
			if (strcmp(sorted.at[next]->owner, sorted.at[next - 1]->owner) != 0 &&
			    sorted.at[next]->addr / page != sorted.at[next - 1]->addr / page)
				break;
		}
		end = next < sorted.nr ? sorted.at[next]->addr / page * page : high;
		for (size_t i = first; i < next; i++)
			moves[sorted.at[i] - layout->ksyms.at] = low + (high - end) - start;
	}
	free(sorted.at);
	return moves;
}

void print_other_boot(const struct layout *layout, FILE *out)
{
	u64 *moves = reverse_modules(layout), top = layout->is_64_bit ? UINT64_MAX : UINT32_MAX;

	FOR_EACH(ksym, layout->ksyms) {
		u64 addr = ksym->addr + moves[ksym - layout->ksyms.at];

		if (!ksym->name || is_jit(ksym))
			continue;
		if (tolower(ksym->type) != 'a' && addr <= top - KASLR_SHIFT)
			addr += KASLR_SHIFT;
		fprintf(out, "%0*" PRIx64 " %c %s", layout->is_64_bit ? 16 : 8, addr, ksym->type,
			ksym->name);
		if (strcmp(ksym->owner, CORE) != 0)
			fprintf(out, "\t%s", ksym->owner);
		fputc('\n', out);
	}
	free(moves);
}
