// SPDX-License-Identifier: GPL-2.0-only
/* The files that are at hand when a history's recording is reported. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include "elf-table.h"
#include "file.h"
#include "history.h"

#define MODULE_AREA_SIZE 0x1000000

static void write_kallsyms(struct history *h, const char *folder)
{
	const char *path = TEXT_OF(h, "%s/kallsyms", folder);
	FILE *file = file_create(path);

	FOR_EACH(line, h->lines) {
		fprintf(file, "%0*" PRIx64 " %c %s", h->layout.is_64_bit ? 16 : 8, line->addr,
			line->type, line->name);
		if (line->owner)
			fprintf(file, "\t[%s]", line->owner);
		fputc('\n', file);
	}
	file_close(file, path);
}

static void write_kcore(struct history *h, const char *folder)
{
	const struct kernel *kernel = &h->listed_kernel;
	const struct extent ranges[] = {
		{ .start = kernel->text, .end = kernel->text + align_up(CORE_SIZE, PAGE) },
		{ .start = h->arch->module_area, .end = h->arch->module_area + MODULE_AREA_SIZE },
	};
	const char *path = TEXT_OF(h, "%s/modules", folder);
	FILE *file = file_create(path);

	for (const struct module *m = kernel->modules; m < kernel->modules + NR_MODULES; m++) {
		if (m->build)
			fprintf(file, "%s %" PRIu64 " 0 - Live 0x%016" PRIx64 "\n", m->build->module,
				module_size(m), m->base);
	}
	file_close(file, path);
	/* kcore takes its machine from a table. */
	PUSH(h->layout.tables)->machine = h->arch->machine;
	kcore_write(&h->layout, ranges, ARRAY_SIZE(ranges), TEXT_OF(h, "%s/kcore", folder));
}

static void stage_kallsyms(struct history *h, struct stage *stage)
{
	const char *folder = stage->folder, *id = h->layout.build_id;

	if (h->kallsyms == GIVEN) {
		write_kallsyms(h, folder);
		*PUSH(stage->options) = format("--kallsyms=%s/kallsyms", folder);
	} else {
		write_kallsyms(h, TEXT_OF(h, "%s/.debug/" CORE "/%s", stage->folder, id));
		folder = TEXT_OF(h, "%s/.debug/[kernel.kcore]/%s/2020010100000000", folder, id);
		if (h->has_kcore)
			write_kallsyms(h, folder);
	}
	if (h->has_kcore)
		write_kcore(h, folder);
	tell(h, "At hand: that kallsyms, %s%s.", h->kallsyms == GIVEN ? "given" : "in the cache",
	     h->has_kcore ? ", with kcore and /proc/modules" : "");
}

static void cache_module(struct history *h, const struct build *build, const char *folder,
			 const char *path)
{
	const char *entry = TEXT_OF(h, "%s/.debug%s/%s", folder, path, build->id);
	const char *links = TEXT_OF(h, "%s/.debug/.build-id", folder);

	build_write(h, build, TEXT_OF(h, "%s/elf", entry));
	mkdir(links, 0777);
	mkdir(TEXT_OF(h, "%s/%.2s", links, build->id), 0777);
	if (symlink(TEXT_OF(h, "../..%s/%s", path, build->id),
		    TEXT_OF(h, "%s/%.2s/%s", links, build->id, build->id + 2)))
		die("%s: %s", links, strerror(errno));
	tell(h, "At hand: [%s] build %u, in the cache.", build->module, build->version);
}

void history_stage(struct history *h, struct stage *stage)
{
	recording_write(&h->recording, TEXT_OF(h, "%s/perf.data", stage->folder));
	for (const struct recorded *r = h->recorded; r < h->recorded + NR_MODULES; r++) {
		const char *path;

		if (!r->has_path)
			continue;
		path = layout_own(&h->layout, recorded_path(stage->folder, r));
		if (r->is_cached)
			cache_module(h, r->module.build, stage->folder, path);
		if (r->file) {
			build_write(h, r->file, path);
			tell(h, "At hand: [%s] build %u, at its path.", r->file->module,
			     r->file->version);
		}
	}
	/* Last, as an older kallsyms would show that the files were not what was loaded. */
	if (h->kallsyms != NO_KALLSYMS)
		stage_kallsyms(h, stage);
}
