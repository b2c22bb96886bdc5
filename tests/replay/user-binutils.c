// SPDX-License-Identifier: GPL-2.0-only
/* A file's FDEs as readelf lists them, and its PLT stubs as objdump disassembles them. */
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "trial.h"
#include "user-file.h"

#define BINUTILS_SECONDS 600

/* What an instruction does to the address of the slot, with its operand N. */
enum effect {
	NOTHING,
	SET,		/* N, which objdump has worked out */
	ADD,
	ADD_HIGH,	/* N << 16 */
	FROM_BASE,	/* the GOT or the TOC + N */
	FROM_BASE_HIGH,
	FROM_PC,	/* ARM's pc + N */
	FROM_LITERAL,	/* the word that ends an ARM stub, which is added to the next pc */
	FROM_THUMB_PC,
};

/* N follows the last of the characters in @mark. @ends means that no more is needed to jump. */
static const struct rule {
	unsigned int machine;
	const char *pattern, *mark;
	enum effect effect;
	bool ends;
} rules[] = {
	{ EM_X86_64,	"endbr64",			"",	NOTHING,	false },
	{ EM_X86_64,	"mov $*,%r11d",			"",	NOTHING,	false },
	{ EM_X86_64,	"*jmp \\**(%rip) # *",		"#",	SET,		true },
	{ EM_X86_64,	"mov *(%rip),%r11 # *",		"#",	SET,		true },
	{ EM_386,	"endbr32",			"",	NOTHING,	false },
	{ EM_386,	"mov $*,%ecx",			"",	NOTHING,	false },
	{ EM_386,	"push %eax",			"",	NOTHING,	false },
	{ EM_386,	"jmp \\**(%ebx)",		"*",	FROM_BASE,	true },
	{ EM_386,	"mov *(%ebx),%eax",		" ",	FROM_BASE,	true },
	{ EM_386,	"jmp \\*0x*[0-9a-f]",		"*",	SET,		true },
	{ EM_386,	"mov 0x*[0-9a-f],%eax",		" ",	SET,		true },
	{ EM_ARM,	"add ip, pc, #*",		"#",	FROM_PC,	false },
	{ EM_ARM,	"add ip, ip, #*",		"#",	ADD,		false },
	{ EM_ARM,	"ldr ip, \\[pc, #4]*",		"",	FROM_LITERAL,	false },
	{ EM_ARM,	"add ip, *pc",			"",	NOTHING,	false },
	{ EM_ARM,	"movw ip, #*",			"#",	FROM_THUMB_PC,	false },
	{ EM_ARM,	"movt ip, #*",			"#",	ADD_HIGH,	false },
	{ EM_ARM,	"ldr* pc, \\[ip*",		"#",	ADD,		true },
	{ EM_AARCH64,	"bti c",			"",	NOTHING,	false },
	{ EM_AARCH64,	"adrp x16, *",			",",	SET,		false },
	{ EM_AARCH64,	"ldr [wx]17, \\[x16*",		"#",	ADD,		false },
	{ EM_AARCH64,	"add [wx]16, [wx]16, #*",	"",	NOTHING,	false },
	{ EM_AARCH64,	"autia1716",			"",	NOTHING,	false },
	{ EM_AARCH64,	"br* x17*",			"",	NOTHING,	true },
	{ EM_S390,	"larl %r1,*",			",",	SET,		false },
	{ EM_S390,	"lg %r1,0(%r1)",		"",	NOTHING,	true },
	{ EM_RISCV,	"auipc t3,*",			"",	NOTHING,	false },
	{ EM_RISCV,	"l[dw] t3,*(t3) # *",		"#",	SET,		false },
	{ EM_RISCV,	"jalr t1,t3",			"",	NOTHING,	true },
	{ EM_PPC64,	"std r2,[24][04](r1)",		"",	NOTHING,	false },
	{ EM_PPC64,	"addis r1[12],r2,*",		",",	FROM_BASE_HIGH,	false },
	{ EM_PPC64,	"ld r12,*(r1[12])",		",",	ADD,		false },
	{ EM_PPC64,	"addi r12,r12,*",		",",	ADD,		false },
	{ EM_PPC64,	"ld r12,*(r2)",			",",	FROM_BASE,	false },
	{ EM_PPC64,	"pld r12,* # *",		"#",	SET,		false },
	{ EM_PPC64,	"mtctr r12",			"",	NOTHING,	false },
	{ EM_PPC64,	"ld r2,*(r[12]*)",		"",	NOTHING,	false },
	{ EM_PPC64,	"cmpldi r2,0",			"",	NOTHING,	false },
	{ EM_PPC64,	"b*ctr",			"",	NOTHING,	true },
	{ EM_PPC64,	"bnectr+",			"",	NOTHING,	true },
};

/* The output of a program of binutils. Free it. */
static char *ask(char **argv, const char *path)
{
	struct command command = { .argv = argv, .input = "/dev/null", .seconds = BINUTILS_SECONDS };
	struct trial trial = { 0 };
	char *output;

	trial_run(&trial, &command);
	if (trial.status || strstr(trial.errors.data, "architecture UNKNOWN"))
		die("%s cannot read %s (another architecture needs binutils-multiarch): %.*s", argv[0],
		    path, (int)strcspn(trial.errors.data, "\n"), trial.errors.data);
	output = trial.output.data;
	trial.output.data = NULL;
	trial_free(&trial);
	return output;
}

/* One blank between words, and no "<symbol+offset>". */
static void tidy(char *text)
{
	char *to = text;

	for (const char *from = text; *from && *from != '<'; from++) {
		if (*from != ' ' && *from != '\t')
			*to++ = *from;
		else if (to != text && to[-1] != ' ')
			*to++ = ' ';
	}
	to[to != text && to[-1] == ' ' ? -1 : 0] = '\0';
}

static u64 operand(const struct rule *rule, const char *text)
{
	const char *mark = *rule->mark ? strrchr(text, *rule->mark) : NULL;
	char *end;
	u64 value;

	if (!mark)
		return 0;
	value = strtoull(mark + 1, &end, rule->effect == SET ? 16 : 0);
	/* ARM's "#value, rotation" */
	if (rule->machine == EM_ARM && *end == ',')
		value = (u32)((value << 32 | value) >> strtoul(end + 1, NULL, 10) % 32);
	return value;
}

static u64 follow(const struct user_file *file, const struct rule *rule, u64 n, u64 slot, u64 addr,
		  u64 base)
{
	switch (rule->effect) {
	case SET:
		return n;
	case ADD:
		return slot + n;
	case ADD_HIGH:
		return slot + (n << 16);
	case FROM_BASE:
		return base + n;
	case FROM_BASE_HIGH:
		return base + (n << 16);
	case FROM_PC:
		return addr + 8 + n;
	case FROM_LITERAL:
		return addr + 12 + user_file_get(file, addr + 12, 4);
	case FROM_THUMB_PC:
		return addr + 12 + n;
	default:
		return slot;
	}
}

static bool made_by_mold(const struct user_file *file)
{
	const struct user_section *comment = user_section_named(file, ".comment");
	struct reader in = { file->path, file->bytes.data, file->bytes.size, false };

	return comment && memmem(get_bytes(&in, comment->shdr.sh_offset, comment->shdr.sh_size),
				 comment->shdr.sh_size, "mold ", 5);
}

/* What i386 has in %ebx, and ppc64 in r2. */
static u64 find_base(const struct user_file *file, const struct user_file *truth)
{
	bool is_toc = file->ehdr.e_machine == EM_PPC64;
	const struct user_section *got = user_section_named(file, ".got");
	const struct user_section *got_plt = user_section_named(file, ".got.plt");
	u64 start = got ? got->shdr.sh_addr : 0;

	/* mold counts from .got, whatever its symbol says. */
	if (!is_toc && made_by_mold(file))
		return start;
	FOR_EACH(symbol, truth->symbols) {
		if (!strcmp(symbol->name, is_toc ? ".TOC." : "_GLOBAL_OFFSET_TABLE_"))
			return symbol->start;
	}
	if (is_toc)
		return start + 0x8000;
	return got_plt ? got_plt->shdr.sh_addr : start;
}

static const struct rule *find_rule(unsigned int machine, const char *text)
{
	for (size_t i = 0; i < ARRAY_SIZE(rules); i++) {
		const char *pattern = rules[i].pattern;

		if (rules[i].machine == machine && (*pattern == '*' || *pattern == *text) &&
		    !fnmatch(pattern, text, 0))
			return &rules[i];
	}
	return NULL;
}

/* An entry of glink has no slot in its instructions. objdump names it by the ABI's order. */
static void add_glink(struct user_file *file, u64 addr, const char *label)
{
	const char *suffix = strstr(label, "@plt>:") ?: strstr(label, "$plt>:");

	if (suffix && starts_with(label, " <"))
		*PUSH(file->stubs) = (struct user_range){
			.start = addr, .end = addr + ((file->ehdr.e_flags & EF_PPC64_ABI) == 2 ? 4 : 8),
			.name = format("%.*s", (int)(suffix - label - 2), label + 2),
		};
}

static void read_stubs(struct user_file *file, char *listing, u64 base)
{
	unsigned int machine = file->ehdr.e_machine;
	u64 mask = file->ehdr.e_ident[EI_CLASS] == ELFCLASS64 ? UINT64_MAX : UINT32_MAX;
	struct user_range stub = { 0 };
	char *line, *text;

	while ((line = next_line(&listing))) {
		u64 addr = strtoull(line, &text, 16);
		const struct rule *rule;

		if (machine == EM_PPC64 && *line != ' ')
			add_glink(file, addr, text);
		if (text == line || *text++ != ':')
			continue;
		tidy(text);
		/* mold leaves room behind its save of r2. */
		if (machine == EM_PPC64 && stub.start == addr - 4 && !strcmp(text, "nop"))
			continue;
		rule = find_rule(machine, text);
		if (!rule) {
			stub = (struct user_range){ 0 };
			continue;
		}
		stub.start = stub.start ?: addr;
		stub.slot = follow(file, rule, operand(rule, text), stub.slot, addr, base) & mask;
		if (!rule->ends)
			continue;
		/* No jump through a slot is shorter. */
		stub.end = addr + 4;
		if (machine == EM_ARM && (u16)user_file_get(file, stub.start - 4, 2) == 0x4778)
			stub.start -= 4;
		if (user_relocation_of(file, stub.slot))
			*PUSH(file->stubs) = stub;
		stub = (struct user_range){ 0 };
	}
}

void user_file_ask_binutils(struct user_file *file, const struct user_file *truth)
{
	const struct user_section *text = user_section_named(truth, ".text");
	/* Mapping symbols tell Thumb from ARM, so an unstripped file with its code is the better. */
	const char *code = text && text->shdr.sh_type != SHT_NOBITS ? truth->path : file->path;
	VEC(const char *) argv = { 0 };
	char *output = ask((char *[]){ "readelf", "-wfN", "--", (char *)file->path, NULL }, file->path);

	for (char *at = output; (at = strstr(at, " pc=")); ) {
		struct user_range *fde = PUSH(file->fdes);

		fde->start = strtoull(at + 4, &at, 16);
		fde->end = starts_with(at, "..") ? strtoull(at + 2, &at, 16) : fde->start;
	}
	free(output);

	*PUSH(argv) = "objdump";
	*PUSH(argv) = "-dz";
	*PUSH(argv) = "--no-show-raw-insn";
	FOR_EACH(section, file->sections) {
		/* ppc64 has its stubs among its functions. */
		if (section->shdr.sh_flags & SHF_EXECINSTR &&
		    (strstr(section->name, "plt") || file->ehdr.e_machine == EM_PPC64)) {
			*PUSH(argv) = "-j";
			*PUSH(argv) = section->name;
		}
	}
	if (argv.nr > 3) {
		*PUSH(argv) = "--";
		*PUSH(argv) = code;
		*PUSH(argv) = NULL;
		output = ask((char **)argv.at, code);
		read_stubs(file, output, find_base(file, truth));
		free(output);
	}
	free(argv.at);
}
