// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <ftw.h>
#include <lzma.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>
#include "file.h"

#define CHUNK 65536

static struct buffer unxz(const char *path, const struct buffer *packed)
{
	lzma_stream stream = { .next_in = (u8 *)packed->data, .avail_in = packed->size };
	lzma_ret status = lzma_stream_decoder(&stream, UINT64_MAX, LZMA_CONCATENATED);
	struct buffer content = { 0 };
	u8 chunk[CHUNK];

	while (status == LZMA_OK) {
		stream.next_out = chunk;
		stream.avail_out = sizeof(chunk);
		status = lzma_code(&stream, LZMA_FINISH);
		buffer_add(&content, chunk, sizeof(chunk) - stream.avail_out);
	}
	lzma_end(&stream);
	if (status != LZMA_STREAM_END) {
		size_t line = 1;

		for (size_t i = 0; i < content.size; i++)
			line += content.data[i] == '\n';
		die("%s:%zu: the xz data is damaged or cut short", path, line);
	}
	return content;
}

struct buffer file_read(const char *path)
{
	struct buffer content = { 0 }, unpacked;
	/* zlib passes on what is not gzip unchanged. */
	gzFile file = gzopen(path, "rb");
	char chunk[CHUNK];
	int size, status;

	if (!file)
		die("%s: %s", path, strerror(errno));
	buffer_add(&content, NULL, 0);
	while ((size = gzread(file, chunk, sizeof(chunk))) > 0)
		buffer_add(&content, chunk, size);
	gzerror(file, &status);
	if (status)
		die("%s: %s", path, status == Z_ERRNO ? strerror(errno) :
		    "the gzip data is damaged or cut short");
	gzclose(file);
	if (content.size < 6 || memcmp(content.data, "\3757zXZ", 6) != 0)
		return content;
	unpacked = unxz(path, &content);
	free(content.data);
	return unpacked;
}

FILE *file_create(const char *path)
{
	char *folder = format("%s", path);
	FILE *file;

	for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		if (mkdir(folder, 0777) && errno != EEXIST)
			die("%s: %s", folder, strerror(errno));
		*slash = '/';
	}
	free(folder);
	file = fopen(path, "w+e");
	if (!file)
		die("%s: %s", path, strerror(errno));
	return file;
}

void file_close(FILE *file, const char *path)
{
	if (ferror(file) | fclose(file))
		die("%s: %s", path, strerror(errno));
}

void file_write(const char *path, const struct buffer *content)
{
	FILE *file = file_create(path);

	if (content->size)
		fwrite(content->data, 1, content->size, file);
	file_close(file, path);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	(void)status, (void)type, (void)walk;
	return remove(path);
}

void remove_tree(const char *path)
{
	nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static char *scratch;

static void remove_scratch(void)
{
	remove_tree(scratch);
}

const char *scratch_folder(void)
{
	const char *tmp = getenv("TMPDIR");

	if (!scratch) {
		/* perf keeps only 255 bytes of a module's path, so this must be short. */
		if (!tmp || *tmp != '/' || strlen(tmp) > 80)
			tmp = "/tmp";
		scratch = format("%s/replay.XXXXXX", tmp);
		if (!mkdtemp(scratch))
			die("%s: %s", scratch, strerror(errno));
		atexit(remove_scratch);
	}
	return scratch;
}
