// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>
#include "apis.h"
#include "command.h"

#define HEADERS "{util,../lib/perf/include/internal}/*.h"

/* "If FILES has|lacks TEXT" */
static bool holds(struct source *source, const char *line, struct lines words)
{
	if (words.nr < 4 || !lines_have(WORDS("has", "lacks"), words.at[2]))
		die("\"%s\" is no condition", line);
	line += strlen(format("If %s %s ", words.at[1], words.at[2]));
	return source_mentions(source, words.at[1], line) == !strcmp(words.at[2], "has");
}

/* The rule's first name, with the bracket behind it. */
static const char *call_of(const struct rule *rule)
{
	const char *name = rule->start + strcspn(rule->start, NAME_LETTERS);

	return format("%.*s", (int)strspn(name, NAME_LETTERS) + 1, name);
}

/* "In PATCH FILE [patch|source|functions]" */
static struct mend mend_of(const char *line, struct lines words)
{
	/* In the order of enum winner. */
	struct lines winners = WORDS("", "patch", "source", "functions");
	struct mend mend = {};

	if (words.nr < 3 || (words.nr > 3 && !lines_have(winners, words.at[3])))
		die("\"%s\" should name a patch, a file and perhaps the side that wins", line);
	mend.patch = words.at[1];
	mend.file = starts_with(words.at[2], "../") ? format("tools/%s", words.at[2] + 3) :
						      format("tools/perf/%s", words.at[2]);
	if (words.nr > 3)
		mend.winner = lines_find(winners, words.at[3]);
	return mend;
}

void apis_read(struct apis *apis, const char *path, struct source *source, const char *base)
{
	struct lines text = lines_read_if_there(path);
	bool conditional = false, wanted = true;
	struct rules *rules = &apis->rules;

	FOR_EACH(line, text) {
		struct lines words = lines_words(*line);
		struct rule rule;

		if (!words.nr) {
			conditional = false;
			wanted = true;
			rules = &apis->rules;
		} else if (!strcmp(words.at[0], "If")) {
			conditional = true;
			wanted &= holds(source, *line, words);
		} else if (!strcmp(words.at[0], "From")) {
			wanted &= lines_have(words, base);
		} else if (!strcmp(words.at[0], "Avoid")) {
			lines_append(&apis->traps, lines_slice(words, 1, wanted ? words.nr : 0));
		} else if (!strcmp(words.at[0], "In")) {
			struct mend mend = mend_of(*line, words);

			if (wanted) {
				*PUSH(apis->mends) = mend;
				rules = &apis->mends.at[apis->mends.nr - 1].rules;
			}
		} else if (rule_parse(&rule, *line, path, line - text.at + 1) && wanted &&
			   (conditional || !source_mentions(source, HEADERS, call_of(&rule)))) {
			*PUSH(*rules) = rule;
		}
	}
}

const struct mend *apis_mend(const struct apis *apis, const char *patch, const char *file)
{
	FOR_EACH(mend, apis->mends) {
		if (!strcmp(mend->patch, patch) && (!file || !strcmp(mend->file, file)))
			return mend;
	}
	return NULL;
}
