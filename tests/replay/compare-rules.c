// SPDX-License-Identifier: GPL-2.0-only
/* The reviewed differences. The top of tests/compare/rules describes the form. */
#include <regex.h>
#include <string.h>
#include "compare.h"
#include "file.h"

struct patterns {
	regex_t **at;
	size_t nr, room;
};

struct rule {
	size_t line;
	bool has_reason;
	struct words commands, facts;
	struct patterns only[NR_SIDES], given[NR_SIDES];
};

static VEC(struct rule) rules;

static void add_pattern(struct patterns *patterns, const char *text, const char *where)
{
	regex_t *regex = hold(zalloc(sizeof(*regex)));

	if (!starts_with(text, "out: ") && !starts_with(text, "err: ") && !starts_with(text, "exit: ") &&
	    !starts_with(text, "cost: "))
		die("%s: a pattern starts with 'out: ', 'err: ', 'exit: ' or 'cost: '", where);
	if (regcomp(regex, TEXT("^(%s)$", text), REG_EXTENDED | REG_NOSUB))
		die("%s: that is no regular expression", where);
	*PUSH(*patterns) = regex;
}

static void add_line(struct rule *rule, const char *keyword, const char *rest, const char *where)
{
	if (!strcmp(keyword, "because"))
		rule->has_reason = *rest;
	else if (!strcmp(keyword, "command"))
		words_add(&rule->commands, rest);
	else if (!strcmp(keyword, "input"))
		words_add(&rule->facts, rest);
	else if (!strcmp(keyword, "stock") || !strcmp(keyword, "ours"))
		add_pattern(&rule->only[*keyword == 'o' ? OURS : STOCK], rest, where);
	else if (!strcmp(keyword, "if-stock") || !strcmp(keyword, "if-ours"))
		add_pattern(&rule->given[keyword[3] == 'o' ? OURS : STOCK], rest, where);
	else
		die("%s: unknown keyword %.80s", where, keyword);
}

void rules_load(const char *path)
{
	char *text = hold(file_read(path).data), *line;
	struct rule *rule = NULL;

	for (size_t number = 1; (line = next_line(&text)); number++) {
		const char *keyword = next_word(&line);

		if (!keyword) {
			rule = NULL;
		} else if (*keyword != '#') {
			if (!rule) {
				rule = PUSH(rules);
				rule->line = number;
			}
			add_line(rule, keyword, trim(line), TEXT("%s:%zu", path, number));
		}
	}
	FOR_EACH(each, rules) {
		if (!each->has_reason || !each->commands.nr)
			die("%s:%zu: a rule needs 'because' and 'command'", path, each->line);
	}
}

static bool matches(const struct patterns *patterns, const char *line)
{
	FOR_EACH(regex, *patterns) {
		if (!regexec(*regex, line, 0, NULL, 0))
			return true;
	}
	return false;
}

static bool is_given(const struct patterns *patterns, const struct words *lines)
{
	FOR_EACH(line, *lines) {
		if (matches(patterns, *line))
			return true;
	}
	return !patterns->nr;
}

static bool fits_input(const struct rule *rule, const struct input *in)
{
	FOR_EACH(fact, rule->facts) {
		if (words_have(&in->facts, *fact))
			return true;
	}
	return !rule->facts.nr;
}

bool rules_explain(const struct input *in, const char *command, const struct words lines[NR_SIDES],
		   enum side side, const char *line)
{
	FOR_EACH(rule, rules) {
		if (words_have(&rule->commands, command) && fits_input(rule, in) &&
		    matches(&rule->only[side], line) && is_given(&rule->given[STOCK], &lines[STOCK]) &&
		    is_given(&rule->given[OURS], &lines[OURS]))
			return true;
	}
	return false;
}
