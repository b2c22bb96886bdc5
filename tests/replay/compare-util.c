// SPDX-License-Identifier: GPL-2.0-only
/* Words, seeded choices and copies of a recording, for the comparison. */
#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/stat.h>
#include "compare.h"
#include "file.h"
#include "history.h"

void *hold(void *memory)
{
	static VEC(void *) held;

	return *PUSH(held) = memory;
}

void words_add(struct words *words, const char *line)
{
	char *cursor = TEXT("%s", line), *word;

	while ((word = next_word(&cursor)))
		*PUSH(*words) = word;
}

bool words_have(const struct words *words, const char *word)
{
	FOR_EACH(other, *words) {
		if (!strcmp(*other, word))
			return true;
	}
	return false;
}

static int by_text(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void words_sort(struct words *words)
{
	SORT(*words, by_text);
}

const char *quoted(const char *word)
{
	static const char plain[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
	struct buffer text = { 0 };

	if (*word && !word[strspn(word, plain)])
		return word;
	buffer_add(&text, "'", 1);
	for (; *word; word++)
		buffer_add(&text, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
	buffer_add(&text, "'", 1);
	return hold(text.data);
}

const char *words_quoted(const struct words *words)
{
	const char *text = "";

	FOR_EACH(word, *words)
		text = TEXT("%s%s%s", text, *text ? " " : "", quoted(*word));
	return text;
}

u64 draw(struct input *in, u64 choices)
{
	return random_below(&in->random, choices);
}

const char *draw_text(struct input *in, const char *choices)
{
	char *cursor = TEXT("%s", choices);
	const char *choice, *chosen = "";

	for (u64 seen = 1; (choice = strsep(&cursor, "|")); seen++) {
		if (!draw(in, seen))
			chosen = choice;
	}
	return chosen;
}

/* A sample that is left out becomes the end of a round, so that no offset changes. */
void recording_filter(const char *from, const char *to, const bool *keep, size_t nr)
{
	struct writer copy = { .buffer = file_read(from) };
	struct reader in = { from, copy.buffer.data, copy.buffer.size, *copy.buffer.data == '2' };
	struct stat status;
	size_t sample = 0;
	u64 end;

	hold(copy.buffer.data);
	copy.big_endian = in.big_endian;
	for (u64 at = find_records(&in, &end); at < end;) {
		struct reader record = next_record(&in, &at);

		if (get(&record, 0, 4) == PERF_RECORD_SAMPLE && (sample >= nr || !keep[sample++]))
			put_at(&copy, record.data - in.data, RECORD_FINISHED_ROUND, 4);
	}
	if (stat(from, &status))
		die("%s: %s", from, strerror(errno));
	file_write(to, &copy.buffer);
	if (utimensat(AT_FDCWD, to, (struct timespec[]){ status.st_atim, status.st_mtim }, 0))
		die("%s: %s", to, strerror(errno));
}
