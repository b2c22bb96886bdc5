// SPDX-License-Identifier: GPL-2.0-only
/* The text form of a layout, read and checked. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include "layout.h"

/* No real file comes near this, and it keeps rebuilt ELF files in bounds. */
#define MAX_FILE_OFFSET (1ULL << 31)

struct parser {
	struct layout *layout;
	size_t line;
	char *cursor;
	const char *keyword;
	char *error;
	bool versioned, ended, known_arch, has_word;
	u64 symbol_end;
};

/* Only the first error is kept, so a line's fields can be read without checks between. */
static __printf(2, 3) void fail(struct parser *p, const char *fmt, ...)
{
	char reason[200];
	va_list args;

	va_start(args, fmt);
	vsnprintf(reason, sizeof(reason), fmt, args);
	va_end(args);
	if (!p->error)
		p->error = format("%s:%zu: %s", p->layout->path, p->line, reason);
}

static const char *word(struct parser *p, const char *what)
{
	const char *text = next_word(&p->cursor);

	if (text)
		return text;
	fail(p, "'%s' lacks its %s", p->keyword, what);
	return "";
}

static const char *rest(struct parser *p, const char *what)
{
	char *text = trim(p->cursor);

	if (!*text)
		fail(p, "'%s' lacks its %s", p->keyword, what);
	p->cursor = text + strlen(text);
	return text;
}

static u64 hex(struct parser *p, const char *text, const char *what)
{
	u64 value = 0;

	if (!parse_hex(text, &value))
		fail(p, "the %s '%.40s' is not a 64-bit hex number", what, text);
	return value;
}

static u64 number(struct parser *p, const char *what)
{
	return hex(p, word(p, what), what);
}

static const char *build_id(struct parser *p)
{
	const char *id = word(p, "build-id");
	size_t length = strlen(id);

	if (!strcmp(id, "-"))
		return NULL;
	if (length % 2 || length > 40 || strspn(id, "0123456789abcdefABCDEF") != length)
		fail(p, "a build-id is up to 20 bytes in hex");
	return id;
}

/* START END, or START SIZE if @sized. */
static void range(struct parser *p, bool sized, u64 *start, u64 *end)
{
	*start = number(p, "start");
	*end = sized ? *start + number(p, "size") : number(p, "end");
	if (*end < *start)
		fail(p, "the range ends before it starts");
}

/* Names become paths under a scratch folder, which they must not leave. */
static const char *file_name(struct parser *p)
{
	const char *name = rest(p, "name");

	if (strstr(name, "/../") || strlen(name) > 255)
		fail(p, "the name is too long or contains '/../'");
	return name;
}

static void parse_version(struct parser *p)
{
	u64 version = number(p, "version");

	if (version != LAYOUT_VERSION)
		fail(p, "this is layout format %llx, and this perf-replay reads format %d",
		     (unsigned long long)version, LAYOUT_VERSION);
	p->versioned = true;
}

static void parse_end(struct parser *p)
{
	p->ended = true;
}

static void parse_origin(struct parser *p)
{
	p->layout->origin = rest(p, "text");
}

static void parse_arch(struct parser *p)
{
	if (p->layout->arch)
		fail(p, "a second 'arch' line");
	p->known_arch = layout_set_arch(p->layout, word(p, "name"));
}

static void parse_word(struct parser *p)
{
	const char *bits = word(p, "size"), *order = word(p, "byte order");

	p->layout->is_64_bit = !strcmp(bits, "64");
	p->layout->big_endian = !strcmp(order, "big");
	if ((!p->layout->is_64_bit && strcmp(bits, "32") != 0) ||
	    (!p->layout->big_endian && strcmp(order, "little") != 0))
		fail(p, "'word' takes 32 or 64, then big or little");
	if (!p->layout->arch)
		fail(p, "'word' comes before 'arch'");
	p->has_word = true;
}

static void parse_release(struct parser *p)
{
	p->layout->release = word(p, "name");
}

static void parse_page_size(struct parser *p)
{
	u64 size = number(p, "size");

	if (!size || size & (size - 1))
		fail(p, "the page size is not a power of two");
	p->layout->page_size = size;
}

static void parse_build_id(struct parser *p)
{
	p->layout->build_id = build_id(p);
}

static void parse_module(struct parser *p)
{
	*PUSH(p->layout->modules) = rest(p, "/proc/modules line");
}

static void parse_sym(struct parser *p)
{
	layout_add_ksym(p->layout, p->cursor);
	/* A case may feed perf any line, but a capture holds only the kernel's. */
	if (p->versioned && !p->layout->ksyms.at[p->layout->ksyms.nr - 1].name)
		fail(p, "'sym' takes a kallsyms line: ADDRESS TYPE NAME [MODULE]");
	p->cursor += strlen(p->cursor);
}

static void parse_map(struct parser *p)
{
	struct records *list = *p->keyword == 'm' ? &p->layout->records : &p->layout->older_maps;
	struct record *map = PUSH(*list);

	map->kind = RECORD_MAP;
	range(p, false, &map->start, &map->end);
	map->name = file_name(p);
}

static void parse_load(struct parser *p)
{
	struct record *load = PUSH(p->layout->records);

	load->kind = *p->keyword == 'l' ? RECORD_LOAD : RECORD_UNLOAD;
	range(p, true, &load->start, &load->end);
	if (load->end - load->start > UINT32_MAX)
		fail(p, "a KSYMBOL record cannot hold that size");
	load->name = file_name(p);
}

static void parse_want(struct parser *p)
{
	struct record *want = PUSH(p->layout->records);

	want->kind = RECORD_WANT;
	want->start = number(p, "address");
	want->name = word(p, "symbol");
	want->dso = word(p, "DSO");
}

static void parse_kcore(struct parser *p)
{
	struct extent *segment = PUSH(p->layout->kcore);

	range(p, false, &segment->start, &segment->end);
}

static void parse_func(struct parser *p)
{
	struct extent *function = PUSH(p->layout->functions);

	range(p, true, &function->start, &function->end);
	function->name = word(p, "name");
	function->owner = word(p, "DSO");
}

static void parse_elf(struct parser *p)
{
	struct elf_table *table = PUSH(p->layout->tables);

	table->owner = word(p, "owner");
	table->type = number(p, "type");
	table->machine = number(p, "machine");
	table->flags = number(p, "flags");
	table->build_id = build_id(p);
	p->symbol_end = 0;
}

static struct elf_table *current_table(struct parser *p)
{
	if (p->layout->tables.nr)
		return &p->layout->tables.at[p->layout->tables.nr - 1];
	fail(p, "'%s' comes before any 'elf' line", p->keyword);
	return NULL;
}

static void parse_section(struct parser *p)
{
	struct elf_table *table = current_table(p);
	struct section *section;

	if (!table)
		return;
	section = PUSH(table->sections);
	section->type = number(p, "type");
	section->flags = number(p, "flags");
	section->addr = number(p, "address");
	section->offset = number(p, "offset");
	section->size = number(p, "size");
	section->align = number(p, "alignment");
	section->loaded_at = number(p, "load address");
	section->name = word(p, "name");
	if (section->offset > MAX_FILE_OFFSET || section->size > MAX_FILE_OFFSET)
		fail(p, "the section lies beyond 2 GiB in its file");
}

static void parse_elfsym(struct parser *p)
{
	struct elf_table *table = current_table(p);
	struct elfsym *symbol;
	const char *value;

	if (!table)
		return;
	symbol = PUSH(table->symbols);
	symbol->section = number(p, "section");
	value = word(p, "value");
	symbol->value = *value == '+' ? p->symbol_end + hex(p, value + 1, "value") :
					hex(p, value, "value");
	symbol->size = number(p, "size");
	symbol->info = number(p, "st_info");
	symbol->other = number(p, "st_other");
	symbol->name = word(p, "name");
	if (symbol->section >= table->sections.nr)
		fail(p, "the symbol's section does not exist");
	p->symbol_end = symbol->value + symbol->size;
}

static void parse_line(struct parser *p)
{
	static const struct {
		const char *keyword;
		void (*parse)(struct parser *p);
	} lines[] = {
		{ "sym", parse_sym }, { "elfsym", parse_elfsym }, { "section", parse_section },
		{ "layout", parse_version }, { "end", parse_end }, { "origin", parse_origin },
		{ "arch", parse_arch }, { "word", parse_word }, { "release", parse_release },
		{ "page-size", parse_page_size }, { "build-id", parse_build_id },
		{ "module", parse_module }, { "map", parse_map }, { "older-map", parse_map },
		{ "load", parse_load }, { "unload", parse_load }, { "want", parse_want },
		{ "kcore", parse_kcore }, { "func", parse_func }, { "elf", parse_elf },
	};

	p->keyword = next_word(&p->cursor);
	if (!p->keyword || *p->keyword == '#')
		return;
	if (p->ended)
		fail(p, "there is text after 'end'");
	for (size_t i = 0; i < ARRAY_SIZE(lines); i++) {
		if (!strcmp(p->keyword, lines[i].keyword)) {
			lines[i].parse(p);
			if (next_word(&p->cursor))
				fail(p, "'%s' has too many fields", p->keyword);
			return;
		}
	}
	fail(p, "unknown keyword '%.40s'", p->keyword);
}

char *layout_parse(struct layout *layout, const char *path, struct buffer text)
{
	struct parser p = { .layout = layout, .line = 1 };
	char *cursor = text.data, *nul;

	*layout = (struct layout){ .path = path, .page_size = 4096 };
	layout_own(layout, text.data);
	if (starts_with(cursor, "\xff\xfe") || starts_with(cursor, "\xfe\xff"))
		fail(&p, "the file is UTF-16; save it as UTF-8");
	if (starts_with(cursor, "\xef\xbb\xbf"))
		cursor += 3;
	/* Some kernels print a NUL as a module function's type. */
	for (nul = cursor + strlen(cursor); nul < text.data + text.size; nul += strlen(nul)) {
		if (nul == text.data || nul[-1] != ' ' || nul[1] != ' ')
			break;
		*nul = 't';
	}

	for (p.line = 0; !p.error && (p.cursor = next_line(&cursor));) {
		p.line++;
		if (cursor == nul && nul < text.data + text.size)
			break;
		parse_line(&p);
	}
	p.line += !p.line;
	if (nul < text.data + text.size)
		fail(&p, "this is binary data, not a layout");
	if (p.versioned && !p.ended)
		fail(&p, "there is no 'end' line: the file is cut short");
	if (!layout->arch)
		fail(&p, "there is no 'arch' line");
	else if (!p.known_arch && !p.has_word)
		fail(&p, "the architecture '%.40s' needs a 'word' line", layout->arch);
	return p.error;
}
