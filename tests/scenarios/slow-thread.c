// SPDX-License-Identifier: GPL-2.0-only
/*
 * Preloaded into perf top, this holds up the thread that processes samples once,
 * just before it takes the mutex to wait for more. It then makes the file "held-up".
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdbool.h>
#include <time.h>
#include <unistd.h>

static __thread bool was_idle, was_held;

/* That thread alone sleeps so briefly, while its queue is empty. */
int usleep(useconds_t usecs)
{
	was_idle |= usecs == 100;
	return nanosleep(&(struct timespec){ usecs / 1000000, usecs % 1000000 * 1000L }, NULL);
}

int pthread_mutex_lock(pthread_mutex_t *mutex)
{
	int (*lock)(pthread_mutex_t *mutex) = dlsym(RTLD_NEXT, "pthread_mutex_lock");

	if (was_idle && !was_held) {
		was_held = true;
		close(creat("held-up", 0600));
		sleep(3);
	}
	return lock(mutex);
}
