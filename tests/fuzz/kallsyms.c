// SPDX-License-Identifier: GPL-2.0-only
/* perf's parsers of kallsyms and of /proc/modules. No input may cost the good lines around it. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <symbol/kallsyms.h>

static const char good[] = "\nfedcba9876543210 t good\t[module]\n";

static int count_good(void *arg, const char *name, char type, u64 start)
{
	if (strlen(name) > KSYM_NAME_LEN + 130)
		abort();
	*(int *)arg += start == 0xfedcba9876543210 && type == 't' && !strcmp(name, "good\t[module]");
	return 0;
}

static ssize_t read_file(struct kallsyms_parser *parser, char *buf, size_t size)
{
	return read(parser->fd, buf, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int fd = memfd_create("kallsyms", 0), found = 0;
	char *line = strndup((const char *)data, size);
	/* Copies of it reach the end of the parser's buffer, and past it. */
	size_t copies = size && data[0] == '*' ? 100000 / size : 1;
	struct kallsyms_parser parser = {
		.fd = fd, .read = read_file, .arg = &found, .process_symbol = count_good,
	};
	u64 start, length;
	bool ok = true;

	for (int part = 0; part < 2; part++) {
		ok &= write(fd, good, strlen(good)) > 0;
		for (size_t i = 0; i < copies && i < 1000; i++)
			ok &= write(fd, data, size) >= 0;
	}
	lseek(fd, 0, SEEK_SET);
	if (!ok || kallsyms_parser__run(&parser) || found < 2)
		abort();
	close(fd);

	modules__parse_line(line, &start, &length);
	free(line);
	return 0;
}
