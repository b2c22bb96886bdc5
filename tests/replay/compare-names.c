// SPDX-License-Identifier: GPL-2.0-only
/* Comparing the names of samples, and asking the truth wherever they differ. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include "compare.h"
#include "recording.h"

/* A line of perf script. It has a data address if the recording has one. */
struct answer {
	struct place code, data;
};

/* Cut "ADDRESS NAME[+0xOFFSET] (DSO)" off @cursor. */
static bool parse_place(char **cursor, struct place *place)
{
	char *name, *open, *close, *plus;

	if (!parse_hex(next_word(cursor), &place->addr))
		return false;
	name = *cursor;
	open = strstr(name, " (/") ?: strstr(name, " (");
	/* Without a map, there is no more than the next address. */
	if (starts_with(name, UNNAMED " ("))
		open = name + strlen(UNNAMED);
	close = open ? strstr(open, ")  ") ?: strrchr(open, ')') : NULL;
	if (!close)
		return false;
	*cursor = close + 1;
	*open = *close = '\0';
	place->name = name;
	place->dso = open + 2;
	plus = strrchr(name, '+');
	place->has_offset = plus && starts_with(plus, "+0x") && parse_hex(plus + 3, &place->offset);
	if (place->has_offset)
		*plus = '\0';
	return true;
}

/* NULL unless there is one line for each of the @nr samples. */
static struct answer *parse_answers(const struct input *in, const struct trial *trial, size_t nr)
{
	char *copy = TEXT("%s", trial->output.data);
	struct answer *answers = hold(zalloc(nr * sizeof(*answers)));
	bool has_data = strstr(in->fields, "addr");

	for (struct answer *a = answers; a < answers + nr; a++) {
		char *cursor = next_line(&copy);

		a->data.is_data = true;
		if (!cursor || (has_data && !parse_place(&cursor, &a->data)) ||
		    !parse_place(&cursor, &a->code))
			return NULL;
	}
	return *copy ? NULL : answers;
}

static const char *describe(const struct place *place)
{
	return TEXT("%s%s (%s)", place->name,
		    place->has_offset ? TEXT("+0x%" PRIx64, place->offset) : "", basename(place->dso));
}

static bool are_alike(const struct place *a, const struct place *b)
{
	return a->addr == b->addr && a->offset == b->offset && !strcmp(a->name, b->name) &&
	       !strcmp(a->dso, b->dso);
}

/* Why ours is not shown to be at least as good, or NULL. @stock is NULL if it gave no answers. */
static const char *objection(struct input *in, const struct subject *subject, size_t sample,
			     const struct place *stock, const struct place *ours)
{
	const char *right = "?", *unused;
	enum grade grade, to_beat;

	if (!ours->name || (stock && are_alike(stock, ours)))
		return NULL;
	grade = subject->grade(subject->truth, sample, ours, &right);
	to_beat = stock ? subject->grade(subject->truth, sample, stock, &unused) : NAMELESS;
	if (grade >= to_beat && (grade != MISLEADING || subject->is_stale) &&
	    (!stock || stock->addr == ours->addr)) {
		in->by_truth++;
		return NULL;
	}
	return TEXT("sample %zu: %" PRIx64 " is %s; ours says %s, stock %s", sample + 1, ours->addr,
		    right, describe(ours), stock ? describe(stock) : "nothing");
}

/* The other commands run on the samples that both name alike, so they must print the same. */
static void keep_agreed(struct input *in, struct subject *subject, const struct answer *stock,
			const struct answer *ours, size_t nr)
{
	bool *keep = hold(zalloc(nr));
	size_t first = draw(in, 1U << 30), tries = 0;

	for (size_t step = 0; step < nr; step++) {
		size_t i = (first + step) % nr;
		const char *name = ours[i].code.name;

		keep[i] = are_alike(&stock[i].code, &ours[i].code) && strcmp(name, UNNAMED) != 0;
		if (!keep[i])
			continue;
		*PUSH(subject->agreed_names) = name;
		subject->agreed = subject->agreed ?: TEXT("agreed-%s", subject->file);
		if (!subject->function && subject->is_plain && tries++ < 100 &&
		    subject->is_plain(subject->truth, name))
			subject->function = name;
	}
	if (subject->agreed)
		recording_filter(subject->file, subject->agreed, keep, nr);
}

void compare_names(struct input *in, const struct check *check, struct subject *subject)
{
	size_t nr = recording_count_samples(subject->file), bad = 0;
	const struct answer *stock = parse_answers(in, &check->trial[STOCK], nr);
	const struct answer *ours = parse_answers(in, &check->trial[OURS], nr);
	const char *text = "";

	if (!ours) {
		finding(in, check, TEXT("ours does not show each of the %zu samples once", nr), NULL);
		return;
	}
	for (size_t i = 0; i < nr; i++) {
		const char *why = objection(in, subject, i, stock ? &stock[i].code : NULL, &ours[i].code) ?:
				  objection(in, subject, i, stock ? &stock[i].data : NULL, &ours[i].data);

		*PUSH(subject->names) = ours[i].code.name;
		if (!i || strcmp(ours[i].code.dso, ours[i - 1].code.dso) != 0)
			*PUSH(subject->owners) = hold(owner_of(ours[i].code.dso));
		if (why && bad++ < in->options->examples)
			text = TEXT("%s\n    %s", text, why);
	}
	if (bad)
		finding(in, check, TEXT("%zu of %zu samples are named worse than by stock%s", bad, nr,
					text), NULL);
	if (stock)
		keep_agreed(in, subject, stock, ours, nr);
}

/* The first name in which the rows "SAMPLES;[.] NAME;DSO" differ from the sorted @names, or "". */
static const char *stray_row(const char *report, const struct words *names)
{
	char *cursor = TEXT("%s", report), *line;
	struct words rows = { 0 };
	size_t same = 0;

	while ((line = next_line(&cursor))) {
		size_t samples = strtoul(line, &line, 10);
		char *name = strstr(line, "] "), *offset;

		if (!name)
			continue;
		name[strcspn(name, ";")] = '\0';
		/* A variable's row has an offset. */
		offset = strstr(name, "+0x");
		if (offset)
			*offset = '\0';
		while (samples-- && rows.nr <= names->nr)
			*PUSH(rows) = name[2] == '0' ? UNNAMED : trim(name + 2);
	}
	hold(rows.at);
	words_sort(&rows);
	for (; same < rows.nr && same < names->nr; same++) {
		int order = strcmp(rows.at[same], names->at[same]);

		if (order)
			return order < 0 ? rows.at[same] : names->at[same];
	}
	if (same < rows.nr)
		return rows.at[same];
	return same < names->nr ? names->at[same] : "";
}

/* Two reports may differ as far as the samples' names do, which were judged. */
bool compare_rows(struct input *in, const struct check *check, struct words *names)
{
	const char *stock = check->trial[STOCK].output.data, *ours = check->trial[OURS].output.data;
	const char *stray;

	if (!names->nr || !strcmp(stock, ours))
		return true;
	words_sort(names);
	stray = stray_row(ours, names);
	if (*stray)
		finding(in, check, TEXT("ours differs from stock, and counts %s otherwise than perf script",
					stray), NULL);
	else
		in->by_truth++;
	return !*stray_row(stock, names);
}
