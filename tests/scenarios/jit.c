// SPDX-License-Identifier: GPL-2.0-only
/*
 * A runtime that does what its arguments say. Function N spins at 0x100000N0, and every line of the map covers
 * them all, so the address of a sample tells its true name, fN.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define ARENA ((char *)0x10000000)

static FILE *open_map(const char *mode)
{
	FILE *list = fopen("maps", "a");
	char path[32];

	snprintf(path, sizeof(path), "/tmp/perf-%d.map", getpid());
	fprintf(list, "%s\n", path);
	fclose(list);
	return fopen(path, mode);
}

static void write_line(const char *mode, const char *format, int n)
{
	FILE *map = open_map(mode);

	fprintf(map, format, n);
	fclose(map);
}

static void run(size_t n)
{
	/* dec %rdi; jnz back; ret */
	void (*spin)(long count) = memcpy(ARENA + 16 * n, "\x48\xff\xcf\x75\xfb\xc3", 6);

	for (clock_t end = clock() + CLOCKS_PER_SEC / 20; clock() < end;)
		spin(1000000);
}

/* Wait until the recording, which is the file perf.data, has a line for function @n. */
static void await_note(int n)
{
	char command[64];

	snprintf(command, sizeof(command), "grep -qas '10000000 100 f%d' perf.data*", n);
	for (int i = 0; i < 200 && system(command); i++)
		usleep(20000);
}

int main(int argc, char **argv)
{
	int fd = getenv("MEMFD") ? memfd_create("code", 0) : -1;
	char path[32];

	if (fd >= 0 && ftruncate(fd, 4096))
		return 1;
	if (mmap(ARENA, 4096, PROT_READ | PROT_WRITE | PROT_EXEC,
		 MAP_FIXED | (fd < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED), fd, 0) != ARENA)
		return 1;
	snprintf(path, sizeof(path), "/tmp/perf-%d.map", getpid());
	unlink(path);
	for (int i = 1; i < argc; i++) {
		int n = atoi(argv[i] + strcspn(argv[i], "0123456789"));

		if (!strncmp(argv[i], "name", 4))
			write_line("a", "10000000 100 f%d\n", n);
		else if (!strncmp(argv[i], "dump", 4))
			write_line("w", "10000000 100 f%d\n", n);
		else if (!strncmp(argv[i], "half", 4))
			write_line("a", "10000000 100 f%d\n1000", n);
		else if (!strncmp(argv[i], "rest", 4))
			write_line("a", "0000 100 f%d\n", n);
		else if (!strncmp(argv[i], "run", 3))
			run(n);
		else if (!strncmp(argv[i], "noted", 5))
			await_note(n);
		else if (!strcmp(argv[i], "exit"))
			return 0;
		else if (!strcmp(argv[i], "fork") && fork())
			for (wait(NULL); i < argc && strcmp(argv[i], "exit"); i++)
				;
		else if (argv[i][0] == '!' && system(argv[i] + 1))
			return 1;
	}
	return 0;
}
