// SPDX-License-Identifier: GPL-2.0-only
#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include "elf-table.h"
#include "file.h"
#include "program.h"

#define PAGE 0x1000
#define X86_NOP 0x90
#define GIGABYTE (1 << 30)

void program_declare(struct program *program, const char *name, u64 size,
		     enum program_section section)
{
	*PUSH(program->table.symbols) = (struct elfsym){
		.name = name, .section = section, .size = size,
		.info = ELF64_ST_INFO(STB_GLOBAL, section == TEXT ? STT_FUNC : STT_OBJECT),
	};
}

/* Each symbol gets a page, at an address equal to its offset. The code is x86-64's. */
static void write_program(struct program *program, const struct layout *layout)
{
	struct elf_table *table = &program->table;
	static const char *const names[] = { ".data", ".text", ".bss" };
	struct buffer code = { 0 };
	u64 next = PAGE;

	table->type = ET_DYN;
	table->machine = EM_X86_64;
	for (u64 index = DATA; index <= FAR_BSS; index++) {
		u64 start = next += index == FAR_BSS ? GIGABYTE : 0;

		FOR_EACH(symbol, table->symbols) {
			if (symbol->section == index) {
				symbol->value = next;
				next += PAGE;
			}
		}
		*PUSH(table->sections) = (struct section){
			.name = names[index], .type = index == FAR_BSS ? SHT_NOBITS : SHT_PROGBITS,
			.flags = SHF_ALLOC | (index == TEXT ? SHF_EXECINSTR : SHF_WRITE),
			.addr = start, .offset = start, .size = next - start, .align = 1,
		};
	}
	buffer_add(&code, NULL, table->sections.at[TEXT].size);
	memset(code.data, X86_NOP, code.size);
	table->sections.at[TEXT].content = &code;
	elf_table_write(layout, table, program->path);
	table->sections.at[TEXT].content = NULL;
	free(code.data);
}

void program_open(struct program *program, struct layout *layout)
{
	struct buffer file;

	if (program->table.symbols.nr) {
		write_program(program, layout);
		return;
	}
	file = file_read(program->path);
	program->table = *elf_table_read(layout, program->path, &(struct reader){
		program->path, file.data, file.size, layout->big_endian });
	/* The table is the program's, and no part of the kernel. */
	layout->tables.nr--;
	free(file.data);
}

u64 program_address(const struct program *program, const char *name)
{
	FOR_EACH(symbol, program->table.symbols) {
		const struct section *section = &program->table.sections.at[symbol->section];

		if (!strcmp(symbol->name, name))
			return program->base + symbol->value - section->addr + section->offset;
	}
	return 0;
}

void program_free(struct program *program)
{
	free(program->table.sections.at);
	free(program->table.symbols.at);
}
