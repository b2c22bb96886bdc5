// SPDX-License-Identifier: GPL-2.0-only
/* Which commands run on an input, and how each is judged. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include "compare.h"
#include "file.h"
#include "history.h"

#define ALL_FLAGS "--symfs --kallsyms --vmlinux"
#define ROWS "report --stdio --no-demangle --no-children -g none -t ; -s dso,sym -F sample,sym"

/* @line, then those of the input's flags that @takes names, then the recording if there is one. */
static struct check *command(const struct input *in, const char *line, const char *takes,
			     const char *recording)
{
	struct check *check = hold(zalloc(sizeof(*check)));

	words_add(&check->args, line);
	FOR_EACH(flag, in->flags) {
		if (memmem(takes, strlen(takes), *flag, strcspn(*flag, "=")))
			*PUSH(check->args) = *flag;
	}
	if (recording) {
		*PUSH(check->args) = "-i";
		*PUSH(check->args) = in->is_pipe ? "-" : recording;
		check->input = in->is_pipe ? recording : NULL;
	}
	return check;
}

static struct check *with(struct check *check, const char *word)
{
	*PUSH(check->args) = word;
	return check;
}

static void judge_command(struct input *in, struct check *check, enum output output)
{
	run_both(in, check);
	compare_text(in, check, output);
	compare_cost(in, check);
}

/* The same, and under the ladder of limits if that was asked for. */
static void judge_fully(struct input *in, struct check *check, enum output output)
{
	judge_command(in, check, output);
	if (in->options->limits)
		compare_limits(in, check);
}

void compare_once(struct input *in, const char *line)
{
	struct check *check = command(in, line, "", NULL);

	run_both(in, check);
	if (check->trial[STOCK].status && check->trial[OURS].status)
		compare_skip(in, TEXT("perf %s does not work here", check->args.at[0]));
	compare_text(in, check, OUTPUT_TEXT);
}

static void judge_samples(struct input *in, struct subject *subject)
{
	struct check *check;

	check = command(in, TEXT("script --no-demangle -G -F %s", in->fields), ALL_FLAGS, subject->file);
	judge_fully(in, check, OUTPUT_JUDGED);
	compare_names(in, check, subject);

	check = command(in, ROWS, ALL_FLAGS, subject->file);
	judge_fully(in, check, OUTPUT_JUDGED);
	compare_rows(in, check, &subject->names);
}

static void judge_agreed(struct input *in, struct subject *first, const struct subject *last)
{
	const char *report = draw_text(in, "-n|-s sym,dso|-s dso|--hierarchy|-s comm,sym --children");
	struct check *rows = command(in, ROWS, ALL_FLAGS, first->agreed);
	enum output output;

	judge_command(in, rows, OUTPUT_JUDGED);
	/* Where stock's report loses names that its own perf script has, its text is no measure. */
	output = compare_rows(in, rows, &first->agreed_names) ? OUTPUT_TEXT : OUTPUT_JUDGED;
	words_add(&in->facts, strcmp(report, "--hierarchy") ? "" : "hierarchy");
	judge_command(in, command(in, TEXT("report --stdio --no-inline %s", report), ALL_FLAGS, first->agreed),
		      output);
	if (words_have(&in->facts, "stacks"))
		judge_fully(in, command(in, "script --no-inline -F ip,sym,dso", ALL_FLAGS, first->agreed),
			    OUTPUT_TEXT);
	if (first->function)
		judge_command(in, with(command(in, "annotate --stdio --no-demangle", "--symfs --vmlinux",
					       first->agreed), first->function), OUTPUT_TEXT);
	/* perf diff has no --vmlinux. */
	if (last->agreed && !in->is_pipe && !words_have(&in->facts, "vmlinux"))
		judge_command(in, with(with(command(in, "diff", "--symfs --kallsyms", NULL), first->agreed),
				       last->agreed), output);
}

static void judge_program(struct input *in, const char *function)
{
	judge_fully(in, with(command(in, "probe --no-demangle -F --filter * -x", "", NULL), in->program),
		    OUTPUT_FUNCTIONS);
	judge_command(in, with(with(with(command(in, "probe --no-demangle -x", "", NULL), in->program), "-D"),
			       function ?: "main"), OUTPUT_TEXT);
	judge_command(in, with(command(in, "buildid-list -i", "", NULL), in->program), OUTPUT_TEXT);
}

/* Last, as perf inject may add to the cache. */
static void judge_build_ids(struct input *in, const char *recording)
{
	struct check *check = command(in, "inject -o injected.data", "", recording);

	judge_command(in, command(in, "buildid-list", "", recording), in->program ? OUTPUT_TEXT : OUTPUT_MODULES);
	/* With -b, perf would look at the running kernel for the recorded one's build-id. */
	if (in->program)
		words_add(&check->args, "-b");
	words_add(&check->then, "script -G -F tid,time,ip -i injected.data");
	judge_command(in, check, OUTPUT_TEXT);
	if (!in->program || check->trial[OURS].status)
		return;
	check = command(in, "inject -b -o injected.data", "", recording);
	words_add(&check->then, "buildid-list -i injected.data");
	judge_command(in, check, OUTPUT_TEXT);
}

/* The last, as its fact brings in a rule that is for no other command. */
static void judge_inlined(struct input *in, const struct subject *subject)
{
	words_add(&in->facts, "inlined-frames");
	judge_command(in, command(in, "script -F ip,sym,dso", ALL_FLAGS, subject->agreed), OUTPUT_TEXT);
}

static void judge_running_kernel(struct input *in)
{
	struct words names = running_functions(in, 5);
	struct check *check = command(in, "kallsyms", "", NULL);

	if (!names.nr)
		compare_skip(in, "this machine's kernel addresses are hidden");
	FOR_EACH(name, names)
		with(check, *name);
	free(names.at);
	judge_fully(in, check, OUTPUT_TEXT);
	judge_command(in, command(in, "buildid-list --kernel", "", NULL), OUTPUT_TEXT);
}

static const struct kind {
	const char *name;
	void (*make)(struct input *in);
	bool takes_files;
	bool (*suits)(const char *path);
} kinds[] = {
	{ "elf", make_elf, true, can_be_sampled },
	{ "build", make_build, false, NULL },
	{ "live", make_live, false, NULL },
	{ "kernel", make_kernel, true, NULL },
	{ "history", make_history, false, NULL },
	{ "running", judge_running_kernel, false, NULL },
};

/* The input's own choices do not depend on this one, so its file alone gives it again. */
static const char *draw_file(const struct compare_options *o, const struct kind *kind)
{
	u64 random = ~(u64)o->seed;

	for (size_t tries = 0; tries < 20 * o->nr_files; tries++) {
		const char *path = o->files[random_below(&random, o->nr_files)];
		char *resolved;

		if (kind->suits && !kind->suits(path))
			continue;
		resolved = realpath(path, NULL);
		if (!resolved)
			die("%s: %s", path, strerror(errno));
		return hold(resolved);
	}
	die("an input of the kind '%s' needs a file, and none of the %zu suits it", kind->name,
	    o->nr_files);
}

static int conclude(const struct input *in, const char *verdict)
{
	printf("%s: %s\n", verdict, words_quoted(&in->facts));
	if (!in->findings)
		remove_tree(in->folder);
	return in->findings ? EXIT_MISSES : EXIT_SUCCESS;
}

void compare_skip(const struct input *in, const char *reason)
{
	exit(conclude(in, TEXT("skipped, as %s", reason)));
}

int compare(const struct compare_options *o)
{
	static struct input in;
	const struct kind *kind = kinds;

	while (strcmp(kind->name, o->kind) != 0) {
		if (++kind == kinds + ARRAY_SIZE(kinds))
			die("there is no kind of input '%s'; see --help", o->kind);
	}
	if (o->nr_files && !kind->takes_files)
		die("an input of the kind '%s' takes no file", kind->name);
	rules_load(o->rules);
	in = (struct input){ .options = o, .random = o->seed, .fields = "ip,sym,symoff,dso" };
	words_add(&in.facts, TEXT("%s %lu", kind->name, o->seed));
	if (kind->takes_files)
		*PUSH(in.facts) = in.file = draw_file(o, kind);
	enter_folder(&in);
	kind->make(&in);
	FOR_EACH(subject, in.subjects)
		judge_samples(&in, subject);
	if (in.subjects.nr) {
		struct subject *first = in.subjects.at, *last = first + in.subjects.nr - 1;

		if (first->agreed)
			judge_agreed(&in, first, last);
		if (in.program)
			judge_program(&in, last->function);
		judge_build_ids(&in, first->file);
		if (first->agreed && words_have(&in.facts, "stacks"))
			judge_inlined(&in, first);
	}
	return conclude(&in, TEXT("%s (%zu commands; differences: %zu by the truth, %zu by a rule)",
				  in.findings ? "not ok" : "ok", in.commands, in.by_truth, in.by_rule));
}
