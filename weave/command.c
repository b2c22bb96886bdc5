// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include "command.h"
#include "file.h"

const char *command_input(const char *name, struct lines text)
{
	static const char *folder;
	const char *path;

	folder = folder ?: scratch_folder();
	path = format("%s/%s", folder, name);
	lines_write(path, text);
	return path;
}

int command_run(struct lines words, int highest, struct lines *output)
{
	const char *path = command_input("output", (struct lines){});
	posix_spawn_file_actions_t actions;
	int status, error;
	pid_t pid;

	words = lines_slice(words, 0, words.nr);
	*PUSH(words) = NULL;
	error = posix_spawn_file_actions_init(&actions) ?:
		posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, path, O_WRONLY, 0) ?:
		posix_spawnp(&pid, words.at[0], &actions, NULL, (char **)words.at, environ);
	if (error)
		die("cannot run %s: %s", words.at[0], strerror(error));
	posix_spawn_file_actions_destroy(&actions);
	if (waitpid(pid, &status, 0) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) > highest)
		die("%s failed", words.at[0]);
	*output = lines_read(path);
	return WEXITSTATUS(status);
}
