// SPDX-License-Identifier: GPL-2.0-only
/* Building and querying a layout in memory. */
#include <stdlib.h>
#include <string.h>
#include "file.h"
#include "layout.h"

#define TAR_MAGIC_AT 257

void layout_load(struct layout *layout, const char *path)
{
	struct buffer content = file_read(path);
	char *error;

	if (content.size > 512 && starts_with(content.data + TAR_MAGIC_AT, "ustar")) {
		layout_import(layout, path, content, NULL);
		return;
	}
	error = layout_parse(layout, path, content);
	if (error)
		die("%s", error);
}

void layout_free(struct layout *layout)
{
	FOR_EACH(table, layout->tables) {
		free(table->sections.at);
		free(table->symbols.at);
	}
	FOR_EACH(text, layout->owned)
		free(*text);
	free(layout->modules.at);
	free(layout->ksyms.at);
	free(layout->records.at);
	free(layout->older_maps.at);
	free(layout->kcore.at);
	free(layout->functions.at);
	free(layout->tables.at);
	free(layout->owned.at);
}

char *layout_own(struct layout *layout, char *text)
{
	*PUSH(layout->owned) = text;
	return text;
}

bool layout_set_arch(struct layout *layout, const char *arch)
{
	/* Prefixes of "uname -m". The first match counts. */
	static const struct {
		const char *prefix;
		bool is_64_bit, big_endian;
	} known[] = {
		{ "x86_64", 1, 0 }, { "i386", 0, 0 }, { "i486", 0, 0 }, { "i586", 0, 0 },
		{ "i686", 0, 0 }, { "aarch64_be", 1, 1 }, { "aarch64", 1, 0 }, { "arm64", 1, 0 },
		{ "arm", 0, 0 }, { "s390x", 1, 1 }, { "s390", 0, 1 }, { "ppc64le", 1, 0 },
		{ "ppc64", 1, 1 }, { "ppc", 0, 1 }, { "riscv64", 1, 0 }, { "riscv32", 0, 0 },
		{ "loongarch64", 1, 0 }, { "sparc64", 1, 1 },
	};

	layout->arch = arch;
	for (size_t i = 0; i < ARRAY_SIZE(known); i++) {
		if (starts_with(arch, known[i].prefix)) {
			layout->is_64_bit = known[i].is_64_bit;
			layout->big_endian = known[i].big_endian;
			return true;
		}
	}
	return false;
}

void layout_add_ksym(struct layout *layout, const char *line)
{
	char *cursor = layout_own(layout, format("%s", line));
	const char *addr = next_word(&cursor), *type = next_word(&cursor);
	const char *name = next_word(&cursor), *owner = next_word(&cursor);
	struct ksym *ksym = PUSH(layout->ksyms);

	ksym->line = line;
	ksym->owner = owner ? owner : CORE;
	if (name && !type[1] && (parse_hex(addr, &ksym->addr) || !strcmp(addr, "(null)"))) {
		ksym->type = *type;
		ksym->name = name;
	}
}

u64 layout_address(const struct layout *layout, const char *name)
{
	FOR_EACH(ksym, layout->ksyms) {
		if (ksym->name && !strcmp(ksym->name, name) && !strcmp(ksym->owner, CORE))
			return ksym->addr;
	}
	return 0;
}

const struct elf_table *layout_table(const struct layout *layout, const char *owner)
{
	FOR_EACH(table, layout->tables) {
		if (!strcmp(table->owner, owner))
			return table;
	}
	return NULL;
}

char *owner_of(const char *dso)
{
	const char *slash = strrchr(dso, '/'), *base = slash ? slash + 1 : dso;
	const char *suffix = strstr(base, ".ko");
	char *owner;

	if (starts_with(dso, "[kernel.") || starts_with(dso, "[kernel]") ||
	    starts_with(base, "vmlinux"))
		return format(CORE);
	/* perf names a part of a module "[module].section". */
	if (*dso == '[')
		return format("%.*s]", (int)strcspn(dso, "]"), dso);
	if (!suffix)
		return format("%s", dso);
	owner = format("[%.*s]", (int)(suffix - base), base);
	for (char *dash = strchr(owner, '-'); dash; dash = strchr(dash, '-'))
		*dash = '_';
	return owner;
}
