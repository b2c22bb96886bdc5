// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <string.h>
#include <unistd.h>
#include "rules.h"

struct rule {
	const char *pattern, *replacement;
};

struct rules {
	struct rule *at;
	size_t nr, room;
};

/* What $1 to $9 stand for. */
struct argument {
	const char *text;
	size_t size;
};

static bool is_word(char c)
{
	return isalnum((u8)c) || c == '_';
}

static bool is_variable(const char *text)
{
	return text[0] == '$' && isdigit((u8)text[1]);
}

/* An argument ends at a comma or a closing bracket that is in no bracket of its own. */
static size_t argument_size(const char *text)
{
	size_t size = 0;

	for (int depth = 0; text[size] && (depth || !strchr(",)", text[size])); size++)
		depth += (text[size] == '(') - (text[size] == ')');
	return size;
}

/* Where the match at @text ends, or NULL. */
static const char *match(const char *pattern, const char *text, struct argument *arguments)
{
	while (*pattern) {
		if (is_variable(pattern)) {
			arguments[pattern[1] - '0'] = (struct argument){ text, argument_size(text) };
			text += argument_size(text);
			pattern += 2;
		} else if (*pattern++ != *text++) {
			return NULL;
		}
	}
	return is_word(pattern[-1]) && is_word(*text) ? NULL : text;
}

/* From right to left, so that a call among the arguments comes first. */
static const char *rewrite(const struct rule *rule, const char *line)
{
	for (size_t start = strlen(line); start--;) {
		struct argument arguments[10];
		struct buffer result = {};
		const char *end;

		if (line[start] != *rule->pattern ||
		    (start && is_word(line[start]) && is_word(line[start - 1])))
			continue;
		memset(arguments, 0, sizeof(arguments));
		end = match(rule->pattern, line + start, arguments);
		if (!end)
			continue;
		buffer_add(&result, line, start);
		for (const char *part = rule->replacement; *part; part++) {
			struct argument piece = { part, 1 };

			if (is_variable(part))
				piece = arguments[*++part - '0'];
			buffer_add(&result, piece.text, piece.size);
		}
		buffer_add(&result, end, strlen(end));
		line = result.data;
	}
	return line;
}

static const char *rewrite_line(struct rules rules, const char *line)
{
	FOR_EACH(rule, rules)
		line = rewrite(rule, line);
	return line;
}

static struct lines rewrite_lines(struct rules rules, struct lines lines)
{
	struct lines result = {};

	FOR_EACH(line, lines)
		*PUSH(result) = rewrite_line(rules, *line);
	return result;
}

static struct rules rules_read(const char *path)
{
	struct lines text = lines_read(path);
	struct rules rules = {};

	FOR_EACH(line, text) {
		char *pattern = trim(format("%s", *line)), *arrow = strstr(pattern, "=>");

		if (!*pattern || *pattern == '#')
			continue;
		if (!arrow || arrow == pattern || is_variable(pattern))
			die("%s:%td: a rule is \"NEWER => OLDER\", and starts with a name", path,
			    line - text.at + 1);
		*arrow = '\0';
		*PUSH(rules) = (struct rule){ trim(pattern), trim(arrow + 2) };
	}
	return rules;
}

void rules_apply(const char *path, struct patch *patch)
{
	struct rules rules;

	if (access(path, F_OK))
		return;
	rules = rules_read(path);
	FOR_EACH(edit, patch->edits) {
		edit->file = rewrite_line(rules, edit->file);
		edit->heading = edit->heading ? rewrite_line(rules, edit->heading) : NULL;
		edit->before = rewrite_lines(rules, edit->before);
		edit->removed = rewrite_lines(rules, edit->removed);
		edit->added = rewrite_lines(rules, edit->added);
		edit->after = rewrite_lines(rules, edit->after);
	}
}
