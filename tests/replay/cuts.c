// SPDX-License-Identifier: GPL-2.0-only
/* Running perf on each cut, and judging it. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include "cuts.h"
#include "file.h"
#include "run.h"

enum outcome { CUT_RIGHT, CUT_CRASH, CUT_SAMPLES, CUT_STATUS, CUT_BLAME, NR_OUTCOMES };

static const char *const outcome_names[NR_OUTCOMES] = {
	"Right", "Crash or hang", "Wrong samples", "Wrong status", "Format blamed",
};

static const struct cut_form forms[] = {
	{ .name = "file" },
	{ .name = "unfinished file", .unfinished = true },
	{ .name = "compressed file", .compressed = true },
	{ .name = "pipe", .pipe = true },
	{ .name = "compressed pipe", .pipe = true, .compressed = true },
	{ .name = "directory, its header", .directory = true },
	{ .name = "directory, a data file", .directory = true, .victim = 1 },
	{ .name = "compressed directory, a data file", .directory = true, .compressed = true,
	  .victim = 1 },
};

struct sweep {
	const char *name, *perf;
	size_t stride, examples;
	unsigned int seed, seconds;
};

static void write_recording(const char *folder, const struct cut_form *form,
			    const struct cut_recording *recording)
{
	for (size_t i = 0; i <= (form->directory ? CUT_DATA_FILES : 0); i++) {
		char *path = i ? format("%s/perf.data/data.%zu", folder, i - 1) :
				 format("%s/perf.data%s", folder, form->directory ? "/data" : "");

		file_write(path, &recording->files[i]);
		free(path);
	}
}

/* Does each line show one of @samples, and each of those have one line? */
static bool shows(char *output, u64 samples)
{
	for (char *line; (line = next_line(&output));) {
		const char *word = next_word(&line);
		u64 ip;

		if (!word)
			continue;
		if (!parse_hex(word, &ip) || ip - CUT_FIRST_IP >= 64 ||
		    !(samples >> (ip - CUT_FIRST_IP) & 1))
			return false;
		samples &= ~(1ULL << (ip - CUT_FIRST_IP));
	}
	return !samples;
}

static enum outcome judge_cut(const struct sweep *sweep, const struct cut_form *form,
			      const struct cut_recording *recording)
{
	struct cut_remains remains = cut_read(form, recording);
	const struct route route = { .flags = form->pipe ? PIPE : 0 };
	char *folder = format("%s/cut", scratch_folder());
	char *errors_path = format("%s/stderr", folder);
	const struct stage stage = { .folder = folder, .route = &route };
	enum outcome outcome = CUT_RIGHT;
	struct buffer output, errors;
	char *trouble;

	write_recording(folder, form, recording);
	trouble = run_perf(sweep->perf, &stage, VIEW_SCRIPT, sweep->seconds, &output);
	errors = file_read(errors_path);
	if ((trouble && !starts_with(trouble, "perf exited")) || strstr(errors.data, "Sanitizer") ||
	    strstr(errors.data, "runtime error"))
		outcome = CUT_CRASH;
	else if (!shows(output.data, remains.samples))
		outcome = CUT_SAMPLES;
	else if (remains.noticeable != !!trouble || (trouble && !errors.size))
		outcome = CUT_STATUS;
	else if (recording->files[0].size && strstr(errors.data, "incompatible"))
		outcome = CUT_BLAME;

	remove_tree(folder);
	free(output.data);
	free(errors.data);
	free(errors_path);
	free(trouble);
	free(folder);
	return outcome;
}

/* Prints a row. Returns whether each cut was right. */
static bool sweep_form(const struct sweep *sweep, const struct cut_form *form)
{
	struct cut_recording recording = cut_make(form);
	struct buffer *victim = &recording.files[form->victim];
	size_t size = victim->size, count[NR_OUTCOMES] = { 0 }, cuts = 0;
	unsigned int state = sweep->seed;

	/* An old perf knows no directories. */
	if (form->directory && judge_cut(sweep, form, &recording) == CUT_SAMPLES) {
		printf("| %s | %s | not read even when whole | | | | | |\n", form->name, sweep->name);
		goto out;
	}
	for (size_t from = 0; from <= size; from += sweep->stride, cuts++) {
		size_t span = size + 1 - from < sweep->stride ? size + 1 - from : sweep->stride;
		enum outcome outcome;

		victim->size = from + rand_r(&state) % span;
		outcome = judge_cut(sweep, form, &recording);
		if (count[outcome]++ < sweep->examples && outcome != CUT_RIGHT)
			fprintf(stderr, "%s, %s, %zu of %zu bytes: %s\n", sweep->name, form->name,
				victim->size, size, outcome_names[outcome]);
	}
	printf("| %s | %s | %zu |", form->name, sweep->name, cuts);
	for (enum outcome outcome = 0; outcome < NR_OUTCOMES; outcome++)
		printf(" %zu |", count[outcome]);
	putchar('\n');
out:
	for (size_t i = 0; i < ARRAY_SIZE(recording.files); i++)
		free(recording.files[i].data);
	return count[CUT_RIGHT] == cuts;
}

int cuts_sweep(char **perfs, size_t stride, unsigned int seed, size_t examples,
	       unsigned int seconds)
{
	int status = EXIT_SUCCESS;

	printf("| Form | perf | Cuts |");
	for (enum outcome outcome = 0; outcome < NR_OUTCOMES; outcome++)
		printf(" %s |", outcome_names[outcome]);
	puts("\n| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |");

	for (size_t i = 0; i < ARRAY_SIZE(forms); i++) {
		for (char **perf = perfs; *perf; perf++) {
			bool judged = !perf[1];
			char *path = strchr(*perf, '/') ? realpath(*perf, NULL) : format("%s", *perf);
			const struct sweep sweep = {
				.name = judged ? "patched" : "stock", .perf = path, .stride = stride,
				.examples = judged ? examples : 0, .seed = seed + i, .seconds = seconds,
			};

			if (!path)
				die("%s: %s", *perf, strerror(errno));
			if (!sweep_form(&sweep, &forms[i]) && judged)
				status = EXIT_MISSES;
			free(path);
		}
	}
	return status;
}
