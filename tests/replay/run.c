// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include "file.h"
#include "run.h"

#define MAX_ARGS 24

static const char *const commands[NR_VIEWS][MAX_ARGS] = {
	[VIEW_SCRIPT] = { "script", "-F", "ip,sym,dso" },
	[VIEW_CALLCHAIN] = { "script", "-F", "ip,sym,dso", "--no-inline" },
	[VIEW_REPORT] = { "report", "--stdio", "-t", ";", "-s", "local_weight,dso,sym",
			  "-F", "sample,local_weight,dso,sym", "-w", "1,1,0,0" },
};

void redirect(int fd, const char *path, int flags)
{
	int opened = open(path, flags, 0600);

	if (opened < 0 || dup2(opened, fd) < 0)
		_exit(126);
	close(opened);
}

static _Noreturn void exec_perf(const char *perf, const struct stage *stage, enum view view,
				unsigned int seconds)
{
	bool pipe = stage->route->flags & PIPE;
	const char *argv[MAX_ARGS] = { perf };
	size_t argc = 1;

	for (const char *const *word = commands[view]; *word; word++)
		argv[argc++] = *word;
	FOR_EACH(option, stage->options)
		argv[argc++] = *option;
	argv[argc++] = "-i";
	argv[argc] = pipe ? "-" : "perf.data";

	if (chdir(stage->folder))
		_exit(126);
	redirect(STDIN_FILENO, pipe ? "perf.data" : "/dev/null", O_RDONLY);
	redirect(STDOUT_FILENO, "stdout", O_WRONLY | O_CREAT | O_TRUNC);
	redirect(STDERR_FILENO, "stderr", O_WRONLY | O_CREAT | O_TRUNC);
	setenv("HOME", stage->folder, 1);
	setenv("DEBUGINFOD_URLS", "", 1);
	setenv("PERF_CONFIG", "/dev/null", 1);
	unsetenv("PERF_BUILDID_DIR");
	/* The timer outlives exec, and its signal ends a perf that hangs. */
	alarm(seconds);
	execvp(perf, (char **)argv);
	perror(perf);
	_exit(127);
}

static struct buffer read_stream(const struct stage *stage, const char *name)
{
	char *path = format("%s/%s", stage->folder, name);
	struct buffer content = file_read(path);

	free(path);
	return content;
}

char *run_perf(const char *perf, const struct stage *stage, enum view view, unsigned int seconds,
	       struct buffer *output)
{
	struct buffer errors;
	char *trouble;
	int status;
	pid_t pid;

	fflush(NULL);
	pid = fork();
	if (pid == 0)
		exec_perf(perf, stage, view, seconds);
	if (pid < 0 || waitpid(pid, &status, 0) < 0)
		die("cannot run %s: %s", perf, strerror(errno));
	*output = read_stream(stage, "stdout");
	if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
		return format("perf did not finish in %u s", seconds);
	if (WIFSIGNALED(status))
		return format("perf crashed: %s", strsignal(WTERMSIG(status)));
	if (!WEXITSTATUS(status))
		return NULL;
	errors = read_stream(stage, "stderr");
	trouble = format("perf exited with %d: %.*s", WEXITSTATUS(status),
			 (int)strcspn(errors.data, "\n"), errors.data);
	free(errors.data);
	return trouble;
}
