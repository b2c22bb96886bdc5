// SPDX-License-Identifier: GPL-2.0-only
/*
 * A random program for x86-64, in C and in assembly. Each function that runs writes to the
 * page that it is given, so that the page faults are samples which repeat from run to run.
 * With TRUTH defined, the assembly states every function's size.
 */
#include "compare.h"
#include "file.h"
#include "history.h"

#define FUNCTIONS 24

enum frames { WHOLE_FDE, NO_FDE, LATE_FDE, TWO_FDES, NR_FRAMES };

struct source {
	FILE *c, *s;
	u64 random;
	bool will_be_stripped;
	struct words called;
};

static u64 below(struct source *p, u64 choices)
{
	return random_below(&p->random, choices);
}

static void put_nops(struct source *p)
{
	fprintf(p->s, "\t.fill %d, 1, 0x90\n", 1 + (int)below(p, 48));
}

static void put_symbol(struct source *p, const char *name, const char *type, bool is_global)
{
	if (is_global)
		fprintf(p->s, "\t.globl %s\n", name);
	if (type)
		fprintf(p->s, "\t.type %s, @%s\n", name, type);
	fprintf(p->s, "%s:\n", name);
}

static void put_size(struct source *p, const char *name)
{
	fprintf(p->s, "\t.size %s, . - %s\n", name, name);
}

/* What may lie within a function that has a size. */
static void put_inner(struct source *p, const char *outer)
{
	const char *name = TEXT("%s_part", outer);

	switch (below(p, 8)) {
	case 0:
		put_symbol(p, name, NULL, below(p, 2));
		break;
	case 1:
		put_symbol(p, name, "function", below(p, 2));
		break;
	case 2:
		put_symbol(p, name, "function", below(p, 2));
		put_nops(p);
		put_size(p, name);
		break;
	default:
		break;
	}
}

static void put_assembly(struct source *p, const char *name)
{
	bool is_sized = below(p, 2);
	/* In a stripped file, an FDE that starts behind a symbol without a size may well be another function's. */
	enum frames frames = below(p, !is_sized && p->will_be_stripped ? LATE_FDE : NR_FRAMES);
	const char *alias = is_sized && !below(p, 5) ? TEXT("%s_alias", name) : NULL;

	if (!below(p, 3))
		fprintf(p->s, "\t.hidden %s\n", name);
	if (alias)
		put_symbol(p, alias, "function", below(p, 2));
	put_symbol(p, name, "function", true);
	if (frames == LATE_FDE)
		put_nops(p);
	fputs(frames == NO_FDE ? "" : "\t.cfi_startproc\n", p->s);
	put_nops(p);
	if (is_sized)
		put_inner(p, name);
	fputs(frames == TWO_FDES ? "\t.cfi_endproc\n\t.cfi_startproc\n" : "", p->s);
	put_nops(p);
	fputs("\tmovb $1, (%rdi)\n", p->s);
	put_nops(p);
	fprintf(p->s, "\tret\n%s", frames == NO_FDE ? "" : "\t.cfi_endproc\n");
	if (alias)
		put_size(p, alias);
	fputs(is_sized ? "" : ".ifdef TRUTH\n", p->s);
	put_size(p, name);
	fputs(is_sized ? "" : ".endif\n", p->s);
	fprintf(p->c, "void %s(char *page);\n", name);
	*PUSH(p->called) = name;
}

/* Functions in assembly, perhaps in a section or a region of their own, and perhaps a table behind them. */
static void put_group(struct source *p, unsigned int number)
{
	const char *region = below(p, 4) ? NULL : TEXT("region_%u", number);
	const char *table = below(p, 4) ? NULL : TEXT("table_%u", number);

	if (below(p, 4))
		fputs("\t.text\n", p->s);
	else
		fprintf(p->s, "\t.section %s%u, \"ax\"\n", below(p, 2) ? ".text.own" : "own", number);
	fprintf(p->s, "\t.p2align %d\n", (int)below(p, 6));
	if (region)
		put_symbol(p, region, "object", below(p, 2));
	for (u64 left = 1 + below(p, 3); left; left--)
		put_assembly(p, TEXT("asm_%u_%u", number, (unsigned int)left));
	if (region)
		put_size(p, region);
	if (table) {
		put_symbol(p, table, "object", below(p, 2));
		put_nops(p);
		put_size(p, table);
	}
}

static void put_c(struct source *p, const char *name)
{
	static const char *const kinds[] = { "", "static", "__attribute__((weak))", "__attribute__((cold))" };
	static const char *const calls[] = { "0", "getpid()", "getppid()", "getuid()", "strlen(page)" };

	fprintf(p->c, "%s __attribute__((noinline)) void %s(char *page)\n{\n", kinds[below(p, ARRAY_SIZE(kinds))],
		name);
	for (u64 left = 1 + below(p, 4); left; left--)
		fprintf(p->c, "\ttouch(page, %d);\n", (int)below(p, 100));
	fprintf(p->c, "\ttotal += %s;\n}\n", calls[below(p, ARRAY_SIZE(calls))]);
	*PUSH(p->called) = name;
}

void write_sources(u64 seed, unsigned int edits, bool will_be_stripped)
{
	struct source p = { file_create("code.c"), file_create("code.s"), ~seed, will_be_stripped, { 0 } };

	fputs("#include <string.h>\n#include <unistd.h>\nstatic volatile long total;\n"
	      "static inline void touch(volatile char *page, int at) { page[at] = total++; }\n", p.c);
	fputs("\t.section .note.GNU-stack, \"\", @progbits\n", p.s);
	while (edits--)
		put_c(&p, TEXT("added_%u", edits));
	p.random = seed;
	for (unsigned int i = 0; i < FUNCTIONS; i++) {
		if (below(&p, 2))
			put_group(&p, i);
		else
			put_c(&p, TEXT("c_%u", i));
	}
	/* Code that nothing calls, which a linker may discard. */
	for (unsigned int i = 0, unused = below(&p, 2) * 300; i < unused; i++)
		fprintf(p.c, "__attribute__((visibility(\"hidden\"))) void unused_%u(void) { total += %u; }\n", i, i);
	FOR_EACH(name, p.called) {
		const char *storage = below(&p, 2) ? "static " : "";

		fprintf(p.c, "%schar %s_data[%d]%s;\n", storage, *name, 8192 + (int)below(&p, 64),
			below(&p, 4) ? "" : " = { 1 }");
	}
	fputs("int main(void)\n{\n", p.c);
	FOR_EACH(name, p.called)
		fprintf(p.c, "\t%s(%s_data + 4096);\n", *name, *name);
	fputs("\treturn 0;\n}\n", p.c);
	hold(p.called.at);
	file_close(p.c, "code.c");
	file_close(p.s, "code.s");
}
