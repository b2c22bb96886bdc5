// SPDX-License-Identifier: GPL-2.0-only
/* From the archive that scripts/capture writes to a layout. */
#include <stdlib.h>
#include <string.h>
#include "elf-table.h"
#include "file.h"
#include "recording.h"

#define TAR_BLOCK 512
#define TAR_NAME_SIZE 100
#define TAR_SIZE_AT 124

struct archive {
	struct layout *layout;
	struct reader tar;
};

static bool find_member(struct archive *archive, const char *name, struct reader *member)
{
	const struct reader *tar = &archive->tar;
	u64 size;

	for (u64 at = 0; *get_bytes(tar, at, TAR_BLOCK); at += TAR_BLOCK + align_up(size, TAR_BLOCK)) {
		size = strtoull(tar->data + at + TAR_SIZE_AT, NULL, 8);
		*member = (struct reader){
			.data = get_bytes(tar, at + TAR_BLOCK, size), .size = size,
			.big_endian = archive->layout->big_endian,
		};
		if (!strncmp(tar->data + at, name, TAR_NAME_SIZE)) {
			member->what = layout_own(archive->layout, format("%s: %s", tar->what, name));
			return true;
		}
	}
	return false;
}

static char *text_member(struct archive *archive, const char *name)
{
	struct buffer text = { 0 };
	struct reader member;

	if (!find_member(archive, name, &member))
		die("%s has no '%s': it is not from scripts/capture", archive->tar.what, name);
	buffer_add(&text, member.data, member.size);
	/* Some kernels print a NUL as a symbol's type. */
	for (char *nul = strchr(text.data, 0); nul < text.data + text.size; nul = strchr(nul, 0))
		*nul = '?';
	return layout_own(archive->layout, text.data);
}

static void import_machine(struct archive *archive)
{
	struct layout *layout = archive->layout;
	char *text = text_member(archive, "machine"), *line;

	while ((line = next_line(&text))) {
		const char *key = next_word(&line), *value = next_word(&line);

		if (!value)
			continue;
		if (!strcmp(key, "arch"))
			layout->arch = value;
		else if (!strcmp(key, "release"))
			layout->release = value;
		else if (!strcmp(key, "page-kib"))
			layout->page_size = strtoull(value, NULL, 10) * 1024;
		else if (!strcmp(key, "bytes-1-2"))
			layout->big_endian = !strcmp(value, "0102");
	}
	if (!layout->arch || !layout->page_size)
		die("%s: 'machine' is damaged", archive->tar.what);
}

static void import_kallsyms(struct archive *archive)
{
	char *text = text_member(archive, "kallsyms"), *line;
	struct layout *layout = archive->layout;

	while ((line = next_line(&text))) {
		layout_add_ksym(layout, line);
		if (!layout->ksyms.at[layout->ksyms.nr - 1].name)
			layout->ksyms.nr--;
		else if (strcspn(line, " ") > 8)
			layout->is_64_bit = true;
	}
}

static void import_modules(struct archive *archive)
{
	char *text = text_member(archive, "modules"), *line;
	struct layout *layout = archive->layout;

	while ((line = next_line(&text))) {
		int length = (int)strcspn(line, " ");
		struct reader ko;

		*PUSH(layout->modules) = line;
		if (find_member(archive, layout_own(layout, format("ko/%.*s", length, line)), &ko))
			elf_table_read(layout, layout_own(layout, format("[%.*s]", length, line)), &ko);
	}

	text = text_member(archive, "sections");
	while ((line = next_line(&text))) {
		const char *module = next_word(&line), *name = next_word(&line);
		const struct elf_table *table;
		u64 addr;

		if (!parse_hex(next_word(&line), &addr))
			continue;
		table = layout_table(layout, layout_own(layout, format("[%s]", module)));
		for (size_t i = 0; table && i < table->sections.nr; i++) {
			if (!strcmp(table->sections.at[i].name, name))
				table->sections.at[i].loaded_at = addr;
		}
	}
}

/* Without a recording, the maps as /proc states them. */
static void derive_maps(struct layout *layout)
{
	const char *first = layout_address(layout, "_text") ? "_text" : "_stext";
	u64 start = layout_address(layout, first), end = layout_address(layout, "_etext");

	*PUSH(layout->records) = (struct record){
		.start = start, .end = end > start ? end : UINT64_MAX,
		.name = layout_own(layout, format(CORE "%s", first)),
	};
	FOR_EACH(module, layout->modules) {
		const char *size = strchr(*module, ' '), *addr = strstr(*module, " 0x");

		if (!addr)
			continue;
		start = strtoull(addr, NULL, 16);
		*PUSH(layout->records) = (struct record){
			.start = start, .end = start + strtoull(size, NULL, 10),
			.name = layout_own(layout, format("/%.*s.ko", (int)(size - *module), *module)),
		};
	}
}

static void import_vmlinux(struct archive *archive, const char *path)
{
	struct layout *layout = archive->layout;
	const struct elf_table *table;
	struct reader in;

	if (path) {
		struct buffer file = file_read(path);

		in = (struct reader){ path, layout_own(layout, file.data), file.size,
				      layout->big_endian };
	} else if (!find_member(archive, "vmlinux", &in)) {
		return;
	}
	table = elf_table_read(layout, CORE, &in);
	if (layout->build_id && table->build_id && strcmp(layout->build_id, table->build_id) != 0)
		die("%s has build-id %s, but the captured kernel has %s", in.what,
		    table->build_id, layout->build_id);
}

void layout_import(struct layout *layout, const char *path, struct buffer tar, const char *vmlinux)
{
	struct archive archive = { layout, { .what = path, .data = tar.data, .size = tar.size } };
	struct reader member;

	*layout = (struct layout){
		.path = path, .page_size = 4096, .origin = "captured on a live machine",
	};
	layout_own(layout, tar.data);
	import_machine(&archive);
	import_kallsyms(&archive);
	if (find_member(&archive, "notes", &member))
		layout->build_id = layout_own(layout, get_build_id(&member));
	if (find_member(&archive, "kcore", &member))
		kcore_read(layout, &member);
	import_vmlinux(&archive, vmlinux);
	import_modules(&archive);
	if (find_member(&archive, "perf.data", &member))
		recording_read(layout, &member, &layout->records, true);
	if (!layout->records.nr)
		derive_maps(layout);
	if (find_member(&archive, "older.data", &member))
		recording_read(layout, &member, &layout->older_maps, false);
}
