// SPDX-License-Identifier: GPL-2.0-only
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "file.h"
#include "recording.h"
#include "run.h"
#include "user-probes.h"
#include "user-score.h"

/* The copy lies in an empty --symfs, so that perf finds no debug file of this machine's. */
#define COPY "/root/code"
#define DEBUG_COPY "/root/usr/lib/debug/code.debug"
/* The number of samples that user_spread() takes. */
#define SPREAD 2000

static const char *const kind_names[NR_USER_KINDS] = { "function", "plt", "unnamed" };

static const char *architecture(const GElf_Ehdr *ehdr)
{
	static const struct {
		unsigned int machine;
		const char *name;
	} known[] = {
		{ EM_X86_64, "x86_64" }, { EM_386, "i686" }, { EM_ARM, "armv7l" },
		{ EM_AARCH64, "aarch64" }, { EM_S390, "s390x" }, { EM_PPC64, "ppc64" },
		{ EM_RISCV, "riscv64" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(known); i++) {
		if (known[i].machine == ehdr->e_machine)
			return known[i].name;
	}
	return "unknown";
}

static void write_in(const char *folder, const char *name, const struct buffer *content)
{
	char *path = format("%s%s", folder, name);

	file_write(path, content);
	free(path);
}

void user_write_stage(const char *folder, const struct user_probes *probes, bool with_truth)
{
	const struct user_file *file = probes->file;
	struct layout layout = {
		.arch = architecture(&file->ehdr), .is_64_bit = true,
		.big_endian = file->ehdr.e_ident[EI_DATA] == ELFDATA2MSB,
	};
	struct recording recording = { .layout = &layout };
	char *path = format("%s/perf.data", folder);

	if (!probes->nr)
		die("%s: there is nothing to probe: no sized function, stub or FDE", file->path);
	write_in(folder, COPY, &file->bytes);
	if (with_truth)
		write_in(folder, DEBUG_COPY, &probes->truth->bytes);
	recording_add_program(&recording, strrchr(COPY, '/'), MAP_START, file->bytes.size);
	FOR_EACH(probe, *probes)
		recording_sample(&recording, &(struct sample){
			.chain = &(u64){ MAP_START + probe->offset }, .depth = 1 });
	recording_write(&recording, path);
	free(path);
}

/* The right answer. Free it. */
static char *describe(const struct user_probe *probe)
{
	if (probe->kind == USER_UNNAMED)
		return format("[unknown]");
	return format("%s%s", probe->name, probe->in_stub ? "@plt" : "");
}

/* Cut the next line of "ADDRESS SYMBOL (DSO)" down to the symbol. NULL if it is not @probe's. */
static const char *next_answer(char **output, const struct user_probe *probe)
{
	char *line = next_line(output), *dso = line ? strrchr(line, '(') : NULL;
	u64 addr;

	if (!dso || !parse_hex(next_word(&line), &addr) || addr != MAP_START + probe->offset)
		return NULL;
	*dso = '\0';
	return trim(line);
}

static int judge_output(const struct user_probes *probes, const char *route, char *output,
			size_t examples)
{
	size_t count[NR_USER_KINDS][NR_VERDICTS] = { 0 };
	const char *name = basename(probes->file->path);
	int status = EXIT_SUCCESS;

	FOR_EACH(probe, *probes) {
		const char *answer = next_answer(&output, probe);
		enum verdict verdict;
		char *truth;

		if (!answer) {
			fprintf(stderr, "perf-replay: %s, %s: perf's output does not hold each of the %zu samples once\n",
				name, route, probes->nr);
			return EXIT_TROUBLE;
		}
		verdict = user_probe_judge(probes, probe, answer);
		status = verdict == RIGHT ? status : EXIT_MISSES;
		if (++count[probe->kind][verdict] > examples || verdict == RIGHT)
			continue;
		truth = describe(probe);
		printf("# %s: %" PRIx64 " is %s; perf says %s\n", verdict == WRONG ? "wrong" : "unknown",
		       probe->addr, truth, answer);
		free(truth);
	}
	for (enum user_kind kind = 0; kind < NR_USER_KINDS; kind++)
		printf("%s\t%s\t%s\t%zu\t%zu\t%zu\t0\t0\n", name, route, kind_names[kind],
		       count[kind][RIGHT], count[kind][WRONG], count[kind][UNKNOWN]);
	return status;
}

static int score_route(const char *perf, const struct user_file *file, const struct user_file *truth,
		       bool with_truth, size_t examples, unsigned int seconds)
{
	char *folder = format("%s/home", scratch_folder()), *trouble;
	struct route route = { .name = with_truth ? "debug-file" : "alone" };
	struct stage stage = { .folder = folder, .route = &route };
	struct user_probes probes;
	int status = EXIT_TROUBLE;
	struct buffer output;

	user_probes_make(&probes, file, truth, with_truth);
	user_write_stage(folder, &probes, with_truth);
	*PUSH(stage.options) = format("--symfs=root");
	*PUSH(stage.options) = format("--no-demangle");
	trouble = run_perf(perf, &stage, VIEW_SCRIPT, seconds, &output);
	if (trouble)
		fprintf(stderr, "perf-replay: %s, %s: %s\n", basename(file->path), route.name, trouble);
	else
		status = judge_output(&probes, route.name, output.data, examples);
	remove_tree(folder);
	stage_free(&stage);
	free(probes.at);
	free(output.data);
	free(trouble);
	free(folder);
	return status;
}

void user_open_both(struct user_file files[2], const char *path, const char *truth)
{
	const struct user_section *text[2];

	user_file_open(&files[0], path, NULL);
	user_file_open(&files[1], truth ?: path, &files[0]);
	for (int i = 0; i < 2; i++)
		text[i] = user_section_named(&files[i], ".text");
	if (text[0] && (!text[1] || text[0]->shdr.sh_addr != text[1]->shdr.sh_addr ||
			text[0]->shdr.sh_size != text[1]->shdr.sh_size))
		die("%s is not from the same build as %s", truth, path);
	user_file_ask_binutils(&files[0], &files[1]);
}

int user_score(const char *perf, const char *path, const char *truth, size_t examples,
	       unsigned int seconds)
{
	struct user_file files[2];
	int status = EXIT_SUCCESS;

	user_open_both(files, path, truth);
	for (int with_truth = 0; with_truth <= !!truth; with_truth++) {
		int result = score_route(perf, &files[0], &files[1], with_truth, examples, seconds);

		status = result > status ? result : status;
	}
	user_file_free(&files[0]);
	user_file_free(&files[1]);
	return status;
}

int user_stage(const char *path, const char *truth, const char *folder)
{
	char *recording = format("%s/perf.data", folder), *list = format("%s/expected", folder);
	struct user_probes probes;
	struct user_file files[2];
	FILE *expected;

	if (!access(recording, F_OK))
		die("%s already holds a perf.data; name another folder", folder);
	user_open_both(files, path, truth);
	user_probes_make(&probes, &files[0], &files[1], false);
	user_write_stage(folder, &probes, false);
	expected = file_create(list);
	FOR_EACH(probe, probes) {
		char *answer = describe(probe);

		fprintf(expected, "%" PRIx64 " %s\n", MAP_START + probe->offset, answer);
		free(answer);
	}
	file_close(expected, list);
	printf("--symfs=%s/root\n", folder);
	free(probes.at);
	user_file_free(&files[0]);
	user_file_free(&files[1]);
	free(recording);
	free(list);
	return EXIT_SUCCESS;
}

void user_spread(const char *path, const char *truth, const char *name, const char *recording)
{
	struct layout layout = { .is_64_bit = true };
	struct recording out = { .layout = &layout, .callchains = true };
	u64 bytes = 0, passed = 0, taken = 0;
	struct user_file file, symbols;

	user_file_open(&file, path, NULL);
	user_file_open(&symbols, truth ?: path, &file);
	layout.arch = architecture(&file.ehdr);
	layout.big_endian = file.ehdr.e_ident[EI_DATA] == ELFDATA2MSB;
	recording_add_program(&out, name, MAP_START, file.bytes.size);
	FOR_EACH(symbol, symbols.symbols)
		bytes += symbol->size;
	if (!bytes)
		die("%s: there is no function with a size", symbols.path);

	/* Lay the functions end to end, and sample them at even steps. */
	FOR_EACH(symbol, symbols.symbols) {
		const struct user_section *section = user_section_at(&file, symbol->start);

		for (; taken * bytes / SPREAD < passed + symbol->size; taken++) {
			u64 addr = symbol->start + taken * bytes / SPREAD - passed;

			if (!section)
				continue;
			printf("0x%" PRIx64 "\n", addr);
			addr += MAP_START + section->shdr.sh_offset - section->shdr.sh_addr;
			recording_sample(&out, &(struct sample){ .chain = &addr, .depth = 1 });
		}
		passed += symbol->size;
	}
	recording_write(&out, recording);
	user_file_free(&symbols);
	user_file_free(&file);
}
