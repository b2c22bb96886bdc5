// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include "file.h"
#include "run.h"
#include "trial.h"

static const char *const true_causes[] = {
	"out of memory", "cannot allocate memory", "not enough memory", "memory exhausted", NULL,
};

/* What perf has been seen to blame instead. */
static const char *const false_causes[] = {
	"FINISHED_ROUND", "type: 68", "file format", "not permitted", "Invalid argument", "Usage:",
	"skipping", "restricted", "no samples", "No such file", "Internal error", "Invalid --",
	"Unknown --", "not found", "unsupported", "bad config", NULL,
};

static _Noreturn void start(const struct trial *trial, const struct command *command,
			    char *const *files)
{
	redirect(STDIN_FILENO, command->input, O_RDONLY);
	redirect(STDOUT_FILENO, files[0], O_WRONLY);
	redirect(STDERR_FILENO, files[1], O_WRONLY);
	setenv("DEBUGINFOD_URLS", "", 1);
	if (trial->injector) {
		setenv("LD_PRELOAD", trial->injector, 1);
		setenv("FAIL_ALLOC_LOG", files[2], 1);
	}
	if (trial->site)
		setenv("FAIL_ALLOC_SITE", trial->site, 1);
	if (trial->always)
		setenv("FAIL_ALLOC_ALWAYS", "1", 1);
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
	if (trial->limit)
		setrlimit(RLIMIT_AS, &(struct rlimit){ trial->limit, trial->limit });
	alarm(command->seconds);
	execvp(command->argv[0], command->argv);
	perror(command->argv[0]);
	_exit(127);
}

/* perf report closes with a tip that it picks at random. */
static void drop_tip(struct buffer *output)
{
	char *tip = strstr(output->data, "\n#\n# (");
	char *end = tip ? strstr(tip, ")\n#\n") : NULL;

	if (end)
		memmove(tip, end, strlen(end) + 1);
}

void trial_run(struct trial *trial, const struct command *command)
{
	struct buffer *results[] = { &trial->output, &trial->errors, &trial->log };
	char *files[ARRAY_SIZE(results)];
	pid_t pid;

	for (size_t i = 0; i < ARRAY_SIZE(files); i++) {
		files[i] = format("%s/%zu", scratch_folder(), i);
		file_close(file_create(files[i]), files[i]);
	}
	fflush(NULL);
	pid = fork();
	if (pid == 0)
		start(trial, command, files);
	if (pid < 0 || waitpid(pid, &trial->status, 0) < 0)
		die("cannot run %s: %s", command->argv[0], strerror(errno));
	for (size_t i = 0; i < ARRAY_SIZE(files); i++) {
		*results[i] = file_read(files[i]);
		/* A helper that outlives perf must not write into the next run's file. */
		unlink(files[i]);
		free(files[i]);
	}
	drop_tip(&trial->output);
}

static bool says(const struct trial *trial, const struct trial *healthy, const char *const *phrases)
{
	for (; *phrases; phrases++) {
		if (strcasestr(trial->errors.data, *phrases) &&
		    !strcasestr(healthy->errors.data, *phrases))
			return true;
	}
	return false;
}

bool trial_names_memory(const struct trial *trial, const struct trial *healthy)
{
	return says(trial, healthy, true_causes);
}

/* Is every line the same, but for the figures that come from annotation? */
static bool same_but_for_ipc(const char *a, const char *b)
{
	while (*a && *b) {
		size_t length_a = strcspn(a, "\n"), length_b = strcspn(b, "\n");
		const char *ipc = memrchr(b, '[', length_b);
		/* "0.00  [  0.0%]" */
		size_t counts = ipc && ipc - b > 6 && ipc[6] == '%' ? (size_t)(ipc - b - 6) : length_b;

		if ((counts == length_b && length_a != length_b) || strncmp(a, b, counts) != 0)
			return false;
		a += length_a + !!a[length_a];
		b += length_b + !!b[length_b];
	}
	return *a == *b;
}

enum outcome trial_judge(const struct trial *trial, const struct trial *healthy)
{
	const char *output = trial->output.data, *errors = trial->errors.data;

	if (WIFSIGNALED(trial->status))
		return WTERMSIG(trial->status) == SIGALRM ? HANG : CRASH;
	if (says(trial, healthy, false_causes))
		return FALSE_MESSAGE;
	if (!trial->status && !strcmp(output, healthy->output.data))
		return UNHARMED;
	if (!trial->status)
		return says(trial, healthy, true_causes) && strstr(errors, "annotat") &&
		       same_but_for_ipc(output, healthy->output.data) ? CLEAR_MESSAGE : WRONG_OUTPUT;
	if (says(trial, healthy, true_causes))
		return CLEAR_MESSAGE;
	return !*errors || !strcmp(errors, healthy->errors.data) ? NO_MESSAGE : FALSE_MESSAGE;
}

void trial_free(struct trial *trial)
{
	free(trial->output.data);
	free(trial->errors.data);
	free(trial->log.data);
}
