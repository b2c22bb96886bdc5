// SPDX-License-Identifier: GPL-2.0-only
/* Running one command on each side, and telling how to run it again. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include "compare.h"
#include "file.h"

#define MAX_FILE_SIZE (1UL << 30)
/* perf keeps only 255 bytes of a module's path. */
#define MAX_FOLDER 180

static const char *const side_names[NR_SIDES] = { "stock", "ours" };
static const char environment[] =
	"DEBUGINFOD_URLS= PERF_CONFIG=/dev/null PERF_PAGER=cat LC_ALL=C";

/* A child's peak memory starts at its parent's, so the parent must be a new, small process. */
int meter(const char *path, char **argv)
{
	struct rusage usage;
	pid_t pid = fork();
	FILE *file;
	int status;

	if (pid == 0) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		/* Where this is allowed, it makes addresses and the need of memory repeat. */
		personality(ADDR_NO_RANDOMIZE);
		setrlimit(RLIMIT_FSIZE, &(struct rlimit){ MAX_FILE_SIZE, MAX_FILE_SIZE });
		execvp(argv[0], argv);
		perror(argv[0]);
		_exit(127);
	}
	if (pid < 0 || wait4(pid, &status, 0, &usage) < 0)
		die("cannot run %s: %s", argv[0], strerror(errno));
	file = file_create(path);
	fprintf(file, "%lld %ld\n", (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000LL +
		usage.ru_utime.tv_usec + usage.ru_stime.tv_usec, usage.ru_maxrss);
	file_close(file, path);
	if (WIFSIGNALED(status))
		raise(WTERMSIG(status));
	return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_TROUBLE;
}

/* A script that runs one side's perf as the comparison does. */
static void write_runner(const struct input *in, enum side side)
{
	FILE *file = file_create(side_names[side]);

	fprintf(file, "#!/bin/sh\ncd %s && HOME=$PWD %s exec %s \"$@\"\n", quoted(in->folder),
		environment, quoted(in->options->perf[side]));
	fchmod(fileno(file), 0755);
	file_close(file, side_names[side]);
}

void enter_folder(struct input *in)
{
	const char *folder = in->options->folder;
	struct words settings = { 0 };

	if (mkdir(folder, 0777) || chdir(folder))
		die("%s: %s", folder, strerror(errno));
	in->folder = hold(get_current_dir_name());
	if (strlen(in->folder) > MAX_FOLDER)
		die("%s: the path is too long for a module's; name another folder", in->folder);
	setenv("HOME", in->folder, 1);
	setenv("PWD", in->folder, 1);
	unsetenv("PERF_BUILDID_DIR");
	words_add(&settings, environment);
	FOR_EACH(setting, settings)
		putenv((char *)*setting);
	free(settings.at);
	write_runner(in, STOCK);
	write_runner(in, OURS);
}

static void run_words(const struct input *in, const char *const *first, const struct words *args,
		      const char *input, struct trial *trial)
{
	struct words argv = { 0 };

	while (*first)
		*PUSH(argv) = *first++;
	FOR_EACH(arg, *args)
		*PUSH(argv) = *arg;
	*PUSH(argv) = NULL;
	trial_run(trial, &(struct command){
		(char **)argv.at, input ?: "/dev/null", in->options->timeout });
	free(argv.at);
}

void run_tool(const struct input *in, const char *line)
{
	FILE *log = fopen("made-by", "ae");
	struct words args = { 0 };
	struct trial trial = { 0 };

	if (!log)
		die("made-by: %s", strerror(errno));
	words_add(&args, line);
	fprintf(log, "%s\n", words_quoted(&args));
	file_close(log, "made-by");
	run_words(in, (const char *[]){ NULL }, &args, NULL, &trial);
	if (trial.status)
		die("in %s, '%s' fails: %s", in->folder, line, trial.errors.data);
	trial_free(&trial);
	free(args.at);
}

struct cost run_side(const struct input *in, const struct check *check, enum side side, u64 limit,
		     struct trial *trial)
{
	const char *path = TEXT("%s/cost", scratch_folder());
	const char *const *perf = in->options->perf;
	struct trial reader = { 0 };
	struct cost cost = { 0 };

	*trial = (struct trial){ .limit = limit };
	unlink(path);
	run_words(in, (const char *[]){ "/proc/self/exe", "meter", path, "--", perf[side], NULL },
		  &check->args, check->input, trial);
	if (!access(path, F_OK)) {
		char *text = hold(file_read(path).data);

		cost.microseconds = strtoull(text, &text, 10);
		cost.kib = strtoull(text, NULL, 10);
	}
	if (check->then.nr && !trial->status) {
		run_words(in, (const char *[]){ perf[STOCK], NULL }, &check->then, NULL, &reader);
		buffer_add(&trial->output, reader.output.data, reader.output.size);
		buffer_add(&trial->errors, reader.errors.data, reader.errors.size);
		trial->status = reader.status;
		trial_free(&reader);
	}
	return cost;
}

void run_both(struct input *in, struct check *check)
{
	in->commands++;
	for (enum side side = 0; side < NR_SIDES; side++)
		check->cost[side] = run_side(in, check, side, 0, &check->trial[side]);
}

const char *side_command(const struct input *in, const struct check *check, enum side side)
{
	const char *folder = quoted(in->folder);
	const char *line = TEXT("%s/%s %s", folder, side_names[side], words_quoted(&check->args));

	if (check->input)
		line = TEXT("%s <%s/%s", line, folder, check->input);
	if (check->then.nr)
		line = TEXT("{ %s && %s/stock %s; }", line, folder, words_quoted(&check->then));
	return line;
}

void finding(struct input *in, const struct check *check, const char *text, const char *reproducer)
{
	in->findings++;
	printf("FINDING: %s %lu, perf %s: %s\n", in->options->kind, in->options->seed,
	       check->args.at[0], text);
	if (reproducer)
		printf("    $ %s\n", reproducer);
	else
		printf("    $ diff <(%s 2>&1; echo $?) <(%s 2>&1; echo $?)\n",
		       side_command(in, check, STOCK), side_command(in, check, OURS));
}
