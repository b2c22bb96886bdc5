// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>
#include "user-probes.h"

/* The index of the first symbol at or after @addr. */
static size_t symbols_from(const struct user_file *file, u64 addr)
{
	size_t low = 0, high = file->symbols.nr;

	while (low < high) {
		size_t mid = low + (high - low) / 2;

		if (file->symbols.at[mid].start < addr)
			low = mid + 1;
		else
			high = mid;
	}
	return low;
}

/* Each symbol of @file from @first to @last. */
#define FOR_EACH_BETWEEN(symbol, file, first, last)						\
	for (size_t i_ = symbols_from(file, first);						\
	     i_ < (file)->symbols.nr && ((symbol) = &(file)->symbols.at[i_])->start <= (last); i_++)

bool same_name(const char *a, const char *b)
{
	size_t length;

	a += *a == '.';
	b += *b == '.';
	length = strcspn(a, "@");
	return length == strcspn(b, "@") && !strncmp(a, b, length);
}

static bool names_between(const struct user_probes *probes, u64 first, u64 last, const char *name)
{
	const struct user_file *files[] = { probes->truth, probes->file };
	const struct user_symbol *symbol;

	for (size_t i = 0; i < ARRAY_SIZE(files); i++) {
		FOR_EACH_BETWEEN(symbol, files[i], first, last) {
			if (same_name(symbol->name, name))
				return true;
		}
	}
	return false;
}

/* The longest function at @addr in @file, or with @ifunc the longest IFUNC. */
static const struct user_symbol *function_at(const struct user_file *file, u64 addr, bool ifunc)
{
	const struct user_symbol *symbol, *best = NULL;

	FOR_EACH_BETWEEN(symbol, file, addr, addr) {
		if ((ifunc ? symbol->is_ifunc : symbol->size > 0) && (!best || symbol->size > best->size))
			best = symbol;
	}
	return best;
}

static void add_range(struct user_probes *probes, struct user_probe probe, u64 end, u8 *taken)
{
	const struct user_section *section = user_section_at(probes->file, probe.start);
	const u64 places[] = { probe.start, probe.start + (end - probe.start) / 2, end - 1 };
	u64 offset;

	if (!section || !(section->shdr.sh_flags & SHF_EXECINSTR) || end <= probe.start ||
	    end - section->shdr.sh_addr > section->shdr.sh_size ||
	    (!probe.in_stub && strstr(section->name, "plt")))
		return;
	offset = probe.start - section->shdr.sh_addr + section->shdr.sh_offset;
	if (offset > probes->file->bytes.size || end - probe.start > probes->file->bytes.size - offset)
		die("%s is cut short in %s", probes->file->path, section->name);
	for (size_t i = 0; i < ARRAY_SIZE(places); i++) {
		probe.addr = places[i];
		probe.offset = offset + (probe.addr - probe.start);
		if (!taken[probe.offset])
			*PUSH(*probes) = probe;
		taken[probe.offset] = 1;
	}
	memset(taken + offset, 1, end - probe.start);
}

/* Stubs claim their bytes first, then functions, and FDEs get what is left. */
void user_probes_make(struct user_probes *probes, const struct user_file *file,
		      const struct user_file *truth, bool with_truth)
{
	const struct user_file *given = with_truth ? truth : file;
	u8 *taken = zalloc(file->bytes.size);

	*probes = (struct user_probes){ .file = file, .truth = truth };
	FOR_EACH(stub, file->stubs) {
		const struct user_relocation *relocation = user_relocation_of(file, stub->slot);
		struct user_probe probe = { .kind = USER_PLT, .start = stub->start, .in_stub = true };

		probe.name = stub->name ?: relocation->name;
		if (!probe.name) {
			const struct user_symbol *ifunc = function_at(given, relocation->addend, true);

			probe.resolver = relocation->addend;
			probe.name = ifunc ? ifunc->name : NULL;
			probe.kind = ifunc ? USER_PLT : USER_UNNAMED;
		}
		add_range(probes, probe, stub->end, taken);
	}
	FOR_EACH(symbol, truth->symbols) {
		const struct user_symbol *known = function_at(given, symbol->start, false);

		if (symbol == function_at(truth, symbol->start, false))
			add_range(probes, (struct user_probe){
				.kind = known && known->size == symbol->size ? USER_FUNCTION : USER_UNNAMED,
				.start = symbol->start, .name = symbol->name,
			}, symbol->start + symbol->size, taken);
	}
	FOR_EACH(fde, file->fdes)
		add_range(probes, (struct user_probe){ .kind = USER_UNNAMED, .start = fde->start },
			  fde->end, taken);
	free(taken);
}

enum verdict user_probe_judge(const struct user_probes *probes, const struct user_probe *probe,
			      const char *answer)
{
	const char *plt = strstr(answer, "@plt");

	/* These say where the code is, but not whose. */
	if (!strcmp(answer, "[unknown]") ||
	    (probe->in_stub && (!strcmp(answer, ".plt") || plt == answer || starts_with(answer, "offset_0x"))))
		return probe->kind == USER_UNNAMED ? RIGHT : UNKNOWN;
	if (!plt)
		return names_between(probes, probe->start, probe->addr, answer) ? RIGHT : WRONG;
	if (probe->resolver)
		return names_between(probes, probe->resolver, probe->resolver, answer) ? RIGHT : WRONG;
	return probe->in_stub && probe->name && same_name(probe->name, answer) ? RIGHT : WRONG;
}
