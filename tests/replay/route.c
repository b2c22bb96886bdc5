// SPDX-License-Identifier: GPL-2.0-only
/* The files that each route offers perf beside the recording. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include "elf-table.h"
#include "file.h"
#include "route.h"

const struct route routes[] = {
	{ "kallsyms",		KALLSYMS_OPTION },
	{ "modules-first",	KALLSYMS_OPTION | MODULES_FIRST },
	{ "shuffled",		KALLSYMS_OPTION | SHUFFLED },
	{ "older-maps",		KALLSYMS_OPTION | OLDER_MAPS },
	{ "cache",		KALLSYMS_CACHED },
	{ "pipe",		KALLSYMS_CACHED | PIPE },
	{ "other-boot",		KALLSYMS_OPTION | OTHER_BOOT },
	{ "ko",			KALLSYMS_OPTION | KO_FILES },
	{ "ko-other-boot",	KALLSYMS_OPTION | KO_FILES | OTHER_BOOT },
	{ "ko-alone",		KO_FILES },
	{ "vmlinux",		VMLINUX | KALLSYMS_CACHED },
	{ "kcore",		KALLSYMS_OPTION | KCORE },
	{ NULL, 0 },
};

const char *route_obstacle(const struct route *route, const struct layout *layout)
{
	bool has_vmlinux = layout_table(layout, CORE);

	if (route->flags & KALLSYMS_CACHED && !layout->build_id)
		return "the layout has no build-id";
	if (route->flags & VMLINUX && !has_vmlinux)
		return "the layout has no table of vmlinux";
	if (route->flags & KO_FILES && layout->tables.nr <= (size_t)has_vmlinux)
		return "the layout has no tables of modules";
	if (route->flags & OLDER_MAPS && !layout->older_maps.nr)
		return "the layout has no older recorder's maps";
	if (route->flags & KCORE && !layout->kcore.nr && !layout->modules.nr)
		return "the layout has neither kcore ranges nor /proc/modules";
	return NULL;
}

const struct records *stage_maps(const struct stage *stage)
{
	return stage->route->flags & OLDER_MAPS ? &stage->layout->older_maps :
						  &stage->layout->records;
}

/* Under the stage's folder, so that this machine's own modules play no part. */
char *stage_path(const struct stage *stage, const char *name)
{
	const char *suffix = strstr(name, ".ko.");

	/* A recorder that did not find the file wrote "[module]". */
	if (stage->route->flags & KO_FILES && *name == '[' && layout_table(stage->layout, name))
		return format("%s/%.*s.ko", stage->folder, (int)strlen(name) - 2, name + 1);
	if (*name != '/')
		return format("%s", name);
	return format("%s%.*s", stage->folder,
		      (int)(suffix ? (size_t)(suffix - name) + 3 : strlen(name)), name);
}

static void add_option(struct stage *stage, const char *option, char *path)
{
	*PUSH(stage->options) = format("%s=%s", option, path);
}

static void stage_kallsyms(struct stage *stage)
{
	const struct layout *layout = stage->layout;
	unsigned int flags = stage->route->flags;
	char *path;
	FILE *file;

	if (flags & KALLSYMS_CACHED) {
		path = format("%s/.debug/" CORE "/%s/kallsyms", stage->folder, layout->build_id);
		for (char *c = strrchr(path, '/') - 1; *c != '/'; c--)
			*c = (char)tolower(*c);
	} else {
		path = format("%s/kallsyms", stage->folder);
		add_option(stage, "--kallsyms", path);
	}
	file = file_create(path);
	if (flags & OTHER_BOOT) {
		print_other_boot(layout, file);
	} else {
		FOR_EACH(ksym, layout->ksyms) {
			fputs(ksym->line, file);
			fputc('\n', file);
		}
	}
	file_close(file, path);
	free(path);
}

static void stage_modules(const struct stage *stage)
{
	FOR_EACH(map, *stage_maps(stage)) {
		const struct elf_table *table;
		char *owner, *path;

		if (map->kind != RECORD_MAP)
			continue;
		owner = owner_of(map->name);
		path = stage_path(stage, map->name);
		table = layout_table(stage->layout, owner);
		if (table && *path == '/')
			elf_table_write(stage->layout, table, path);
		free(owner);
		free(path);
	}
}

/* perf looks for kcore and modules beside the kallsyms that it is given. */
static void stage_kcore(const struct stage *stage)
{
	const struct layout *layout = stage->layout;
	char *path = format("%s/modules", stage->folder);
	FILE *file = file_create(path);

	FOR_EACH(module, layout->modules)
		fprintf(file, "%s\n", *module);
	file_close(file, path);
	free(path);

	path = format("%s/kcore", stage->folder);
	if (layout->kcore.nr) {
		kcore_write(layout, layout->kcore.at, layout->kcore.nr, path);
	} else {
		/* 32-bit ARM has no kcore, so make one range of all that was recorded. */
		struct extent all = { .start = UINT64_MAX };

		FOR_EACH(record, layout->records) {
			all.start = record->start < all.start ? record->start : all.start;
			all.end = record->end > all.end ? record->end : all.end;
		}
		FOR_EACH(ksym, layout->ksyms)
			all.end = ksym->addr > all.end ? ksym->addr : all.end;
		kcore_write(layout, &all, 1, path);
	}
	free(path);
}

void stage_files(struct stage *stage)
{
	unsigned int flags = stage->route->flags;

	if (flags & (KALLSYMS_OPTION | KALLSYMS_CACHED))
		stage_kallsyms(stage);
	if (flags & KO_FILES)
		stage_modules(stage);
	if (flags & KCORE)
		stage_kcore(stage);
	if (flags & VMLINUX) {
		char *path = format("%s/boot/vmlinux", stage->folder);

		elf_table_write(stage->layout, layout_table(stage->layout, CORE), path);
		add_option(stage, "--vmlinux", path);
		free(path);
	}
}

void stage_free(struct stage *stage)
{
	FOR_EACH(option, stage->options)
		free(*option);
	free(stage->options.at);
	free(stage->samples.at);
}
