// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include "events.h"

bool events_work(bool kernel)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_CPU_CLOCK, .size = sizeof(attr),
		.sample_period = 1000000, .sample_type = PERF_SAMPLE_IP,
		.disabled = 1, .exclude_kernel = !kernel, .exclude_hv = 1,
	};
	/* The page of the header, and one for samples. */
	size_t size = 2 * sysconf(_SC_PAGESIZE);
	int fd = (int)syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);
	void *buffer;

	if (fd < 0) {
		printf("perf_event_open: %s\n", strerror(errno));
		return false;
	}
	buffer = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (buffer == MAP_FAILED)
		printf("mmap of an event: %s\n", strerror(errno));
	else
		munmap(buffer, size);
	close(fd);
	return buffer != MAP_FAILED;
}
