// SPDX-License-Identifier: GPL-2.0-only
/* weave: plain patches for any base and any choice of patches, from what patches/ stores. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "file.h"
#include "place.h"
#include "plan.h"
#include "port.h"
#include "store.h"

#define EXIT_CONFLICT 1

static const char usage[] =
	"usage: weave PATCHES COMMAND ... <PLAN\n"
	"  derive OUT                   write each patch's header and edits, without a source\n"
	"  lay SOURCE OUT [PATCH...]    write those patches, or all, for SOURCE, and list them\n"
	"  mend SOURCE OUT              the same for all, up to what fits of the first conflict\n"
	"  needs SOURCE                 list each patch with each whose lines it changes\n"
	"  misfits SOURCE               list each patch with its edits that have no place, and all\n"
	"  store SOURCE PLAIN PATCH...  store those of the plain patches in PLAIN\n"
	"   or: weave PATCHES port REQUEST";

struct series {
	struct plan plan;
	struct tree tree;
	/* For each step of the plan. One that is not woven in has no edits. */
	struct patch *patches;
};

static bool *no_patches(const struct series *series)
{
	return zalloc(series->plan.steps.nr * sizeof(bool));
}

static bool tell_troubles(const struct patch *patch, struct edits rejects)
{
	struct lines files = edits_files(rejects);

	lines_print(stderr, "", patch->troubles);
	edits_print(stderr, rejects);
	if (!files.nr && !patch->troubles.nr)
		return false;
	fprintf(stderr, "%s does not apply, in:", patch->path);
	FOR_EACH(file, files)
		fprintf(stderr, " %s", *file);
	fputs(files.nr ? "\n" : " its backport\n", stderr);
	return true;
}

/* Weave in what fits of that patch. A conflict counts only if it is @wanted. */
static bool push(struct series *series, size_t i, struct patch patch, bool wanted)
{
	struct edits rejects = {};

	if (!patch.troubles.nr && tree_has(&series->tree, patch.edits))
		patch.edits.nr = 0;
	else
		rejects = tree_push(&series->tree, i, patch.edits);
	series->patches[i] = patch;
	return !wanted || !tell_troubles(&patch, rejects);
}

static bool push_stored(struct series *series, size_t i, bool wanted)
{
	return push(series, i, plan_derive(&series->plan, &series->plan.steps.at[i], true), wanted);
}

static char *plain_text(struct series *series, size_t i, const bool *before)
{
	struct patch *patch = &series->patches[i];
	size_t size;
	char *text;
	FILE *out = open_memstream(&text, &size);

	if (!out)
		die("out of memory");
	patch_print_header(out, patch);
	tree_print_diff(out, &series->tree, i, edits_files(patch->edits), before);
	file_close(out, patch->path);
	return text;
}

static void write_text(const char *path, char *text)
{
	file_write(path, &(struct buffer){ .data = text, .size = strlen(text) });
}

/* Write that patch for the source with those that are @written, unless the source has it. */
static void write_plain(struct series *series, size_t i, bool *written, const char *folder)
{
	const char *path = series->patches[i].path;

	FOR_EACH(need, series->tree.needs) {
		if (need->patch == i && !written[need->needed])
			die("%s changes lines of %s, and has no \"Needs:\" line that leads to it",
			    path, series->patches[need->needed].path);
	}
	if (!series->patches[i].edits.nr && !series->patches[i].troubles.nr)
		return;
	write_text(format("%s/%s", folder, path), plain_text(series, i, written));
	written[i] = true;
	puts(path);
}

static int derive(struct series *series, char **args)
{
	FOR_EACH(step, series->plan.steps) {
		struct patch patch = plan_derive(&series->plan, step, true);
		const char *path = format("%s/%s", args[0], step->path);
		FILE *out;

		if (tell_troubles(&patch, (struct edits){}))
			return EXIT_CONFLICT;
		out = file_create(path);
		patch_print_header(out, &patch);
		edits_print(out, patch.edits);
		file_close(out, path);
	}
	return 0;
}

static int lay(struct series *series, char **args)
{
	bool *chosen = no_patches(series), *written = no_patches(series);
	size_t end = args[2] ? 0 : series->plan.steps.nr;

	for (char **path = args + 2; *path; path++) {
		size_t i = plan_find(&series->plan, *path);

		chosen[i] = true;
		end = i < end ? end : i + 1;
	}
	for (size_t i = 0; i < end; i++) {
		if (!push_stored(series, i, !args[2] || chosen[i]))
			return EXIT_CONFLICT;
		if (!args[2])
			write_plain(series, i, written, args[1]);
	}
	for (char **path = args + 2; *path; path++)
		write_plain(series, plan_find(&series->plan, *path), written, args[1]);
	return 0;
}

static int mend(struct series *series, char **args)
{
	bool *written = no_patches(series), fits = true;

	for (size_t i = 0; fits && i < series->plan.steps.nr; i++) {
		fits = push_stored(series, i, true);
		write_plain(series, i, written, args[1]);
	}
	return fits ? 0 : EXIT_CONFLICT;
}

static int needs(struct series *series, char **args)
{
	bool fit = true;

	(void)args;
	for (size_t i = 0; i < series->plan.steps.nr; i++)
		fit &= push_stored(series, i, true);
	FOR_EACH(need, series->tree.needs)
		printf("%s %s\n", series->patches[need->patch].path, series->patches[need->needed].path);
	return fit ? 0 : EXIT_CONFLICT;
}

static int misfits(struct series *series, char **args)
{
	(void)args;
	FOR_EACH(step, series->plan.steps) {
		struct edits edits = plan_derive(&series->plan, step, true).edits;
		size_t count = 0;

		FOR_EACH(edit, edits) {
			edit->hint = NOWHERE;
			count += place(edit, tree_text(&series->tree, edit->file, NULL),
				       BOTH_SIDES) == NOWHERE;
		}
		printf("%s %zu %zu\n", step->path, count, edits.nr);
	}
	return 0;
}

/* As a plain patch if this base is the newest that has it, or else as a backport. */
static void store_patch(struct series *series, size_t i, const bool *before)
{
	const struct step *step = &series->plan.steps.at[i];
	char *plain = plain_text(series, i, before);
	struct patch own, newer;
	const char *path;
	FILE *out;
	bool empty;

	if (!step->bases.nr) {
		write_text(format("%s/%s", series->plan.patches, step->path), plain);
		return;
	}
	own = patch_parse(step->path, lines_split(plain));
	newer = plan_derive(&series->plan, step, false);
	if (tell_troubles(&newer, (struct edits){}))
		die("mend it on the newer base first");
	path = plan_backport(&series->plan, step, step->bases.nr - 1);
	out = file_create(path);
	backport_print(out, &newer, &own, &series->tree, before);
	empty = !ftell(out);
	file_close(out, path);
	if (empty)
		unlink(path);
}

static int store(struct series *series, char **args)
{
	bool *chosen = no_patches(series), *before = no_patches(series);

	for (char **path = args + 2; *path; path++)
		chosen[plan_find(&series->plan, *path)] = true;
	for (size_t i = 0; i < series->plan.steps.nr; i++) {
		const char *name = series->plan.steps.at[i].path, *path = format("%s/%s", args[1], name);

		if (!access(path, F_OK) && !push(series, i, patch_parse(name, lines_read(path)), chosen[i]))
			return EXIT_CONFLICT;
		if (chosen[i] && !series->patches[i].edits.nr)
			die("%s changes nothing: take this base out of its guard in the series", name);
		if (chosen[i])
			store_patch(series, i, before);
		before[i] = true;
	}
	return 0;
}

static const struct command {
	const char *name;
	int (*run)(struct series *series, char **args);
	int args;
} commands[] = {
	{ "derive", derive, 1 },
	{ "lay", lay, 2 },
	{ "mend", mend, 2 },
	{ "misfits", misfits, 1 },
	{ "needs", needs, 1 },
	{ "store", store, 3 },
};

int main(int argc, char **argv)
{
	if (argc == 4 && !strcmp(argv[2], "port"))
		return port(argv[1], argv[3]);
	for (size_t i = 0; argc > 3 && i < ARRAY_SIZE(commands); i++) {
		struct series series = { .tree.source = argv[3] };
		int status;

		if (strcmp(argv[2], commands[i].name) || argc < 3 + commands[i].args)
			continue;
		series.plan = plan_read(argv[1], "/dev/stdin");
		series.patches = zalloc(series.plan.steps.nr * sizeof(*series.patches));
		status = commands[i].run(&series, argv + 3);
		file_close(stdout, "the output");
		return status;
	}
	die("%s", usage);
}
