// SPDX-License-Identifier: GPL-2.0-only
/*
 * Preloaded into a program, this lists its allocation sites or fails one.
 *
 *   FAIL_ALLOC_LOG=file   append each site's name as it is first reached
 *   FAIL_ALLOC_SITE=name  fail the first allocation there; only that site is logged
 *   FAIL_ALLOC_ALWAYS=1   fail the later ones there too
 *   FAIL_ALLOC_SKIP=n     let the first n there succeed
 *   FAIL_ALLOC_ABOVE=n    fail every allocation of more than n bytes
 *
 * A site is the caller of the allocator and the innermost frames of the program,
 * so that a wrapper or a constructor does not hide its callers.
 */
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PROGRAM_FRAMES 3
#define FEW_FRAMES 7
#define MAX_FRAMES 24
#define SLOTS 0x10000
#define NAME_SIZE 256

void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t nr, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *old, size_t size) __asm__("__libc_realloc");
void *libc_memalign(size_t align, size_t size) __asm__("__libc_memalign");

struct object {
	uintptr_t addr, base, end;
	const char *name;
};

static struct object program;
static const char *target;
static size_t largest = SIZE_MAX;
static int log_fd = -1;
static pid_t owner;
static bool watching, always;
static unsigned long skip, passed;
static uintptr_t seen[SLOTS];
static __thread bool busy;

static int find_object(struct dl_phdr_info *info, size_t size, void *arg)
{
	struct object *object = arg;

	(void)size;
	object->base = object->end = info->dlpi_addr;
	object->name = basename(info->dlpi_name);
	for (int i = 0; i < info->dlpi_phnum; i++) {
		const ElfW(Phdr) *phdr = info->dlpi_phdr + i;

		if (phdr->p_type == PT_LOAD)
			object->end = info->dlpi_addr + phdr->p_vaddr + phdr->p_memsz;
	}
	/* Without an address, the first object is wanted: the program. */
	return !object->addr || (object->addr >= object->base && object->addr < object->end);
}

static __attribute__((constructor)) void start(void)
{
	const char *log = getenv("FAIL_ALLOC_LOG"), *above = getenv("FAIL_ALLOC_ABOVE");
	const char *skipped = getenv("FAIL_ALLOC_SKIP");
	void *frame;

	/* The first backtrace loads the unwinder. */
	backtrace(&frame, 1);
	dl_iterate_phdr(find_object, &program);
	target = getenv("FAIL_ALLOC_SITE");
	always = target && getenv("FAIL_ALLOC_ALWAYS");
	if (target && skipped)
		skip = strtoul(skipped, NULL, 0);
	if (log)
		log_fd = open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
	if (above)
		largest = strtoull(above, NULL, 0);
	/* Helpers such as objdump are not under test. */
	unsetenv("LD_PRELOAD");
	owner = getpid();
	watching = log || target;
}

static bool is_new(uintptr_t hash)
{
	for (size_t i = 0; i < SLOTS; i++) {
		uintptr_t *slot = &seen[(hash + i) % SLOTS];
		uintptr_t found = __sync_val_compare_and_swap(slot, 0, hash);

		if (!found || found == hash)
			return !found;
	}
	return false;
}

static bool in_program(uintptr_t addr)
{
	return addr >= program.base && addr < program.end;
}

/* Unwinding is slow, and the innermost frames mostly suffice. */
static int unwind(void **frames)
{
	int nr = backtrace(frames, FEW_FRAMES), own = 0;

	for (int i = 0; i < nr; i++)
		own += in_program((uintptr_t)frames[i]);
	return own >= PROGRAM_FRAMES || nr < FEW_FRAMES ? nr : backtrace(frames, MAX_FRAMES);
}

/*
 * "libelf.so.1+1a2b 3c4d 5e6f": the library that the program called, if any,
 * and the caller's offset in its own, then the offsets of the program's frames.
 */
static bool name_new_site(uintptr_t caller, char *name)
{
	uintptr_t offsets[PROGRAM_FRAMES], hash = caller;
	struct object library = { .addr = caller }, entered = { .addr = caller };
	void *frames[MAX_FRAMES];
	int nr_frames = unwind(frames), nr = 0, length = 0;

	for (int i = 0; i < nr_frames && nr < PROGRAM_FRAMES; i++) {
		uintptr_t addr = (uintptr_t)frames[i];

		if (in_program(addr)) {
			offsets[nr++] = addr - program.base;
			hash = hash * 1000003 + addr;
		} else if (!nr) {
			entered.addr = addr;
		}
	}
	if (!nr || !(always || skip || is_new(hash | 1)))
		return false;
	if (dl_iterate_phdr(find_object, &library) && library.base != program.base &&
	    dl_iterate_phdr(find_object, &entered))
		length = sprintf(name, "%.100s+%zx ", entered.name, (size_t)(caller - library.base));
	for (int i = 0; i < nr; i++)
		length += sprintf(name + length, "%zx%s", (size_t)offsets[i], i + 1 < nr ? " " : "");
	return true;
}

static bool fails(const void *caller, size_t size)
{
	bool fail = size > largest;
	int saved_errno = errno;
	char name[NAME_SIZE];

	if (watching && !busy && !fail) {
		busy = true;
		if (name_new_site((uintptr_t)caller, name) && getpid() == owner) {
			fail = target && !strcmp(name, target) && passed++ >= skip;
			if (log_fd >= 0 && (fail || !target))
				dprintf(log_fd, "%s\n", name);
			if (fail && !always)
				watching = false;
		}
		busy = false;
	}
	errno = fail ? ENOMEM : saved_errno;
	return fail;
}

void *malloc(size_t size)
{
	return fails(__builtin_return_address(0), size) ? NULL : libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
	return fails(__builtin_return_address(0), nmemb * size) ? NULL : libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
	return size && fails(__builtin_return_address(0), size) ? NULL : libc_realloc(ptr, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
	return fails(__builtin_return_address(0), size) ? NULL : libc_memalign(alignment, size);
}

int posix_memalign(void **memptr, size_t alignment, size_t size)
{
	*memptr = fails(__builtin_return_address(0), size) ? NULL : libc_memalign(alignment, size);
	return *memptr ? 0 : ENOMEM;
}
