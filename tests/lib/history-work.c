// SPDX-License-Identifier: GPL-2.0-only
/*
 * The program of tests/user-history. Usage: work short|long plain|fork|jit
 * Each thread that works appends "TID NAME short|long|jit" to the file "truth". Its one busy
 * function has that name. The file "maps" lists the JIT maps that are to be removed.
 */
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define QUOTE(name) #name
#define TEXT(name) QUOTE(name)
#define TURNS 20000000

static const char *life;
static unsigned char *code;

static void tell(const char *name, const char *promise)
{
	FILE *truth = fopen("truth", "a");

	fprintf(truth, "%d %s %s\n", gettid(), name, promise);
	fclose(truth);
}

__attribute__((noinline)) void NAME(void)
{
	for (long i = 0; i < TURNS + SHAPE; i++)
		asm("nop; nop; nop");
}

/* Each generation of code lies at the same address, and runs in a thread of its own. */
static void *run_jit(void *name)
{
	/* 1: dec %rdi; jnz 1b; ret */
	static const unsigned char loop[] = { 0x48, 0xff, 0xcf, 0x75, 0xfb, 0xc3 };
	char path[32];
	FILE *map;

	snprintf(path, sizeof(path), "/tmp/perf-%d.map", getpid());
	map = fopen(path, "a");
	memcpy(code, loop, sizeof(loop));
	fprintf(map, "%lx %zx %s\n", (unsigned long)code, sizeof(loop), (char *)name);
	fclose(map);
	map = fopen("maps", "a");
	fprintf(map, "%s\n", path);
	fclose(map);
	tell(name, "jit");
	((void (*)(long))code)(TURNS * 4L);
	return NULL;
}

static void generation(const char *name)
{
	pthread_t thread;

	pthread_create(&thread, NULL, run_jit, (void *)name);
	pthread_join(thread, NULL);
}

int main(int argc, char **argv)
{
	if (argc != 3)
		return 2;
	life = argv[1];
	if (!strcmp(argv[2], "fork"))
		fork();
	tell(TEXT(NAME), life);
	NAME();

	if (!strcmp(argv[2], "jit")) {
		code = mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
		generation("first_fn");
		generation(fork() ? "parent_fn" : "child_fn");
	}
	if (!strcmp(life, "long"))
		sleep(1);
	wait(NULL);
	return 0;
}
