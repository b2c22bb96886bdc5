// SPDX-License-Identifier: GPL-2.0-only
/* How good a name is for an address of an ELF file, by the file's tables and by binutils. */
#include <stdlib.h>
#include <string.h>
#include "compare.h"
#include "user-score.h"

struct elf_truth {
	struct user_file files[2];	/* the one that perf reads, and the one that tells all */
	struct user_probes probes;	/* by address */
	bool with_truth;		/* perf has the second too */
};

static bool is_function(const struct user_symbol *symbol)
{
	return GELF_ST_TYPE(symbol->info) == STT_FUNC || symbol->is_ifunc;
}

static int by_address(const void *left, const void *right)
{
	const struct user_probe *a = left, *b = right;

	return a->addr != b->addr ? COMPARE(a->addr, b->addr) : COMPARE(a->start, b->start);
}

/* Also probe each function without a size, and each symbol within a function with the byte before it. */
static void probe_symbols(struct elf_truth *truth)
{
	const struct user_symbol *outer = NULL;

	FOR_EACH(symbol, truth->files[1].symbols) {
		const struct user_section *section = user_section_at(truth->files, symbol->start);
		bool is_inner = outer && symbol->start < outer->start + outer->size;
		struct user_probe probe = { .addr = symbol->start, .start = symbol->start, .name = symbol->name };

		if (!section || !(section->shdr.sh_flags & SHF_EXECINSTR) || strstr(section->name, "plt"))
			continue;
		if (is_inner) {
			probe.start = outer->start;
			probe.name = outer->name;
		} else if (symbol->size) {
			outer = symbol;
		}
		if (is_inner ? symbol->start == outer->start : symbol->size || !is_function(symbol))
			continue;
		probe.offset = probe.addr - section->shdr.sh_addr + section->shdr.sh_offset;
		*PUSH(truth->probes) = probe;
		if (is_inner) {
			probe.addr--;
			probe.offset--;
			*PUSH(truth->probes) = probe;
		}
	}
}

struct elf_truth *elf_truth_open(const char *path, const char *twin, bool with_truth)
{
	struct elf_truth *truth = hold(zalloc(sizeof(*truth)));

	truth->with_truth = with_truth;
	user_open_both(truth->files, path, twin);
	user_probes_make(&truth->probes, &truth->files[0], &truth->files[1], with_truth);
	probe_symbols(truth);
	SORT(truth->probes, by_address);
	return truth;
}

/* The function, stub or FDE around @addr. Else the last symbol before it, which then has no size. */
static struct user_probe probe_at(const struct elf_truth *truth, u64 addr)
{
	const struct user_probes *probes = &truth->probes;
	struct user_probe probe = { .start = addr };
	size_t low = 0, high = probes->nr;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (probes->at[middle].addr < addr)
			low = middle + 1;
		else
			high = middle;
	}
	if (low < probes->nr && probes->at[low].start <= addr)
		probe = probes->at[low];
	else if (low && probes->at[low - 1].addr == probes->at[low - 1].start)
		probe = probes->at[low - 1];
	probe.addr = addr;
	return probe;
}

/* The symbol that @place speaks of. Its offset must lead from there to the address. */
static const struct user_symbol *symbol_of(const struct elf_truth *truth, const struct place *place)
{
	for (int i = 1; i >= 0; i--) {
		FOR_EACH(symbol, truth->files[i].symbols) {
			if (symbol->start == place->addr - place->offset && same_name(symbol->name, place->name))
				return symbol;
		}
	}
	return NULL;
}

/* A function within @outer that has @addr, or a global entry point, which is there to be seen. */
static const struct user_symbol *closer_symbol(const struct elf_truth *truth, u64 outer, u64 addr)
{
	const struct user_symbol *closer = NULL;

	FOR_EACH(symbol, truth->files[1].symbols) {
		if (symbol->start > outer && symbol->start <= addr && is_function(symbol) &&
		    (symbol->size ? addr - symbol->start < symbol->size :
				    GELF_ST_BIND(symbol->info) == STB_GLOBAL))
			closer = symbol;
	}
	return closer;
}

/* Data has no probes. A symbol without a size is a marker there, and owns no byte. */
static enum grade grade_data(const struct elf_truth *truth, const struct place *place, const char **right)
{
	const struct user_symbol *named = symbol_of(truth, place);

	*right = "in no symbol";
	FOR_EACH(symbol, truth->files[1].symbols) {
		if (place->addr - symbol->start < symbol->stated_size)
			*right = symbol->name;
	}
	if (!strcmp(place->name, UNNAMED) || (named && !named->stated_size && !place->offset))
		return NAMELESS;
	return named && place->offset < named->stated_size ? EXACT : MISLEADING;
}

enum grade elf_truth_grade(const struct elf_truth *truth, const struct place *place, const char **right)
{
	struct user_probe probe = probe_at(truth, place->addr);
	const struct user_symbol *symbol;
	enum verdict verdict;

	if (place->is_data)
		return grade_data(truth, place, right);
	*right = probe.name ? TEXT("%s%s", probe.name, probe.in_stub ? "@plt" : "") : "without a name";
	/* Here no answer is as good as a name, even if perf's files have none. */
	probe.kind = USER_FUNCTION;
	verdict = user_probe_judge(&truth->probes, &probe, place->name);
	if (verdict == UNKNOWN)
		return NAMELESS;
	if (probe.in_stub)
		return verdict == RIGHT ? EXACT : MISLEADING;
	symbol = symbol_of(truth, place);
	if (!symbol || GELF_ST_TYPE(symbol->info) == STT_OBJECT ||
	    (symbol->size ? place->offset >= symbol->size : verdict == WRONG))
		return MISLEADING;
	if (!is_function(symbol))
		return LOOSE;
	symbol = closer_symbol(truth, symbol->start, place->addr);
	if (symbol)
		*right = TEXT("%s within %s", symbol->name, *right);
	return symbol ? LOOSE : EXACT;
}

/* It has a size in perf's files, and no other symbol has its name or lies in it. */
bool elf_truth_is_plain(const struct elf_truth *truth, const char *name)
{
	const struct user_file *file = &truth->files[truth->with_truth];
	const struct user_symbol *found = NULL;

	FOR_EACH(symbol, file->symbols) {
		if (strcmp(symbol->name, name) != 0)
			continue;
		if (!symbol->size || (found && found->start != symbol->start))
			return false;
		found = symbol;
	}
	for (int i = 0; found && i < 2; i++) {
		FOR_EACH(symbol, truth->files[i].symbols) {
			if (symbol->start - found->start < found->size && symbol->stated_size != found->size)
				return false;
		}
	}
	return found;
}

bool elf_truth_has(const struct elf_truth *truth, const char *name)
{
	if (strstr(name, "@plt")) {
		FOR_EACH(probe, truth->probes) {
			if (!probe->in_stub)
				continue;
			/* A stub that perf cannot name is called by its place in the file. */
			if (starts_with(name, "offset_0x") ? strtoull(name + strlen("offset_"), NULL, 16) == probe->offset :
			    *name != '@' && user_probe_judge(&truth->probes, probe, name) == RIGHT)
				return true;
		}
	}
	for (int i = 0; i < 2; i++) {
		FOR_EACH(symbol, truth->files[i].symbols) {
			if (same_name(symbol->name, name) && !strstr(symbol->name, "@plt") == !strstr(name, "@plt"))
				return true;
		}
	}
	return false;
}

u64 elf_truth_address(const struct elf_truth *truth, u64 offset)
{
	FOR_EACH(section, truth->files[0].sections) {
		if (section->shdr.sh_flags & SHF_ALLOC && section->shdr.sh_type != SHT_NOBITS &&
		    offset - section->shdr.sh_offset < section->shdr.sh_size)
			return offset - section->shdr.sh_offset + section->shdr.sh_addr;
	}
	return 0;
}

static enum grade grade_staged(void *truth, size_t sample, const struct place *place, const char **right)
{
	struct place in_file = *place;
	enum grade grade;

	(void)sample;
	in_file.addr = elf_truth_address(truth, place->addr - MAP_START);
	grade = elf_truth_grade(truth, &in_file, right);
	return strcmp(place->dso, "/code") ? MISLEADING : grade;
}

static bool is_plain_staged(void *truth, const char *name)
{
	return elf_truth_is_plain(truth, name);
}

void elf_truth_stage(struct input *in, struct elf_truth *truth, size_t samples)
{
	const struct user_probes *all = &truth->probes;
	struct user_probes chosen = { .file = all->file, .truth = all->truth };

	if (!all->nr)
		compare_skip(in, "the file has no function, stub or FDE");
	/* A small file has each probe once, and then some of them again, so that time can be told. */
	for (size_t i = 0; all->nr <= samples && i < all->nr; i++)
		*PUSH(chosen) = all->at[i];
	while (chosen.nr < samples)
		*PUSH(chosen) = all->at[draw(in, all->nr)];
	user_write_stage(in->folder, &chosen, truth->with_truth);
	free(chosen.at);
	words_add(&in->flags, "--symfs=root");
	in->program = "root/code";
	in->program_truth = truth;
	*PUSH(in->subjects) = (struct subject){
		.file = "perf.data", .truth = truth, .grade = grade_staged, .is_plain = is_plain_staged,
	};
}
