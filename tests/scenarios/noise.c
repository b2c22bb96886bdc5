// SPDX-License-Identifier: GPL-2.0-only
/*
 * noise PAGES [FILES [PAUSE]]: a workload whose samples can be counted, and do not compress.
 *
 * It touches that many new pages from 0x51000000 on, each with new random bytes on its stack, so each is
 * one page fault. With FILES, it makes the perf record above it spread them over that many files,
 * and sleeps for PAUSE microseconds after each switch.
 */
#define _GNU_SOURCE
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define START ((void *)0x51000000)
#define WORDS 4200
#ifndef noinline
#define noinline __attribute__((__noinline__))
#endif

static int recorder_sleeps(void)
{
	char text[256] = "";
	FILE *file;

	snprintf(text, sizeof(text), "/proc/%d/stat", getppid());
	file = fopen(text, "r");
	if (!file || !fgets(text, sizeof(text), file))
		exit(2);
	fclose(file);
	return !!strstr(text, ") S ");
}

static ino_t current_file(void)
{
	struct stat st;

	return stat("perf.data", &st) ? 0 : st.st_ino;
}

static void switch_output(long pause)
{
	ino_t before = current_file(), now;

	/* It takes the signal only in its main loop. */
	while (!recorder_sleeps())
		usleep(100);
	kill(getppid(), SIGUSR2);
	while (!(now = current_file()) || now == before)
		usleep(100);
	usleep(pause);
}

/* Each processor has a ring of its own. This moves on to the next one that is allowed. */
static void change_processor(const cpu_set_t *allowed)
{
	int cpu = sched_getcpu();
	cpu_set_t one;

	do {
		cpu = (cpu + 1) % CPU_SETSIZE;
	} while (!CPU_ISSET(cpu, allowed));
	CPU_ZERO(&one);
	CPU_SET(cpu, &one);
	sched_setaffinity(0, sizeof(one), &one);
}

/* The top of the stack holds nothing but the random bytes. */
static noinline void touch(char *page)
{
	static uint64_t state = 1;
	uint64_t stack[WORDS];

	for (int i = 0; i < WORDS; i++) {
		state = state * 6364136223846793005ULL + 1;
		stack[i] = state ^ state >> 32;
	}
	/* The compiler must not leave them out, or delay them. */
	asm volatile("" : : "r"(stack), "r"(page) : "memory");
	*page = 1;
	asm volatile("" : : "r"(stack) : "memory");
}

int main(int argc, char **argv)
{
	long pages = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
	long files = argc > 2 ? strtol(argv[2], NULL, 10) : 1;
	long pause = argc > 3 ? strtol(argv[3], NULL, 10) : 0;
	long size = sysconf(_SC_PAGESIZE);
	char *memory;
	cpu_set_t allowed;

	alarm(120);
	/* A fault in the code that exits would repeat a stack, which compresses. So run that code now. */
	syscall(SYS_getpid);
	memory = mmap(START, pages * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (memory != START || sched_getaffinity(0, sizeof(allowed), &allowed))
		return 2;
	madvise(START, pages * size, MADV_NOHUGEPAGE);

	for (long page = 0; page < pages; page++) {
		if (page == pages / 64 + 1)
			change_processor(&allowed);
		if (page && page * files / pages != (page - 1) * files / pages)
			switch_output(pause);
		touch(memory + page * size);
	}
	return (int)syscall(SYS_exit_group, 0);
}
