// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <string.h>
#include "rules.h"

/* What $0 to $9 stand for. */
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

/* An argument ends at a comma, a semicolon or a closing bracket that is in no bracket of its own. */
static size_t argument_size(const char *text)
{
	size_t size = 0;

	for (int depth = 0; text[size] && (depth || !strchr(",;)", text[size])); size++)
		depth += (text[size] == '(') - (text[size] == ')');
	return size;
}

/* Where the match at @text ends, or NULL. $0 stands for the shortest text that will do. */
static const char *match(const char *pattern, const char *text, struct argument *arguments)
{
	while (*pattern) {
		if (starts_with(pattern, "$0")) {
			for (const char *rest = text, *end; *rest; rest++) {
				arguments[0] = (struct argument){ text, rest - text };
				end = match(pattern + 2, rest, arguments);
				if (end)
					return end;
			}
			return NULL;
		}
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

const char *rules_rewrite_line(struct rules rules, const char *line)
{
	FOR_EACH(rule, rules) {
		if (strstr(line, rule->start))
			line = rewrite(rule, line);
	}
	return line;
}

struct lines rules_rewrite(struct rules rules, struct lines lines)
{
	struct lines result = {};

	FOR_EACH(line, lines) {
		const char *text = rules_rewrite_line(rules, *line);

		if (text == *line)
			*PUSH(result) = text;
		else if (text[strspn(text, " \t")])
			lines_append(&result, lines_split(format("%s", text)));
	}
	return result;
}

struct lines rules_rewrite_whole(struct rules rules, struct lines lines)
{
	struct buffer text = {};

	if (!rules.nr || !lines.nr)
		return lines;
	FOR_EACH(line, lines) {
		buffer_add(&text, *line, strlen(*line));
		buffer_add(&text, "\n", 1);
	}
	return lines_split(format("%s", rules_rewrite_line(rules, text.data)));
}

struct edits rules_rewrite_edits(struct rules rules, struct edits edits)
{
	struct edits result = {};

	FOR_EACH(edit, edits) {
		*PUSH(result) = (struct edit){
			.file = rules_rewrite_line(rules, edit->file),
			.heading = edit->heading ? rules_rewrite_line(rules, edit->heading) : NULL,
			.before = rules_rewrite(rules, edit->before),
			.removed = rules_rewrite(rules, edit->removed),
			.added = rules_rewrite(rules, edit->added),
			.after = rules_rewrite(rules, edit->after),
			.hint = NOWHERE,
		};
	}
	return result;
}

/* \n, \t and \\ stand for what they do in C. */
static char *unescape(char *text)
{
	for (char *at = text; (at = strchr(at, '\\')); at++) {
		if (!at[1] || !strchr("nt\\", at[1]))
			continue;
		*at = at[1] == 'n' ? '\n' : at[1] == 't' ? '\t' : '\\';
		memmove(at + 1, at + 2, strlen(at + 1));
	}
	return text;
}

bool rule_parse(struct rule *rule, const char *line, const char *path, size_t number)
{
	char *pattern = trim(format("%s", line)), *arrow = strstr(pattern, "=>");
	int size = 0;

	if (!*pattern || starts_with(pattern, "# ") || starts_with(pattern, "If "))
		return false;
	if (!arrow || arrow == pattern || is_variable(pattern))
		die("%s:%zu: a rule is \"NEWER => OLDER\", and starts with a name", path, number);
	*arrow = '\0';
	pattern = unescape(trim(pattern));
	while (pattern[size] && !is_variable(pattern + size))
		size++;
	*rule = (struct rule){ pattern, format("%.*s", size, pattern), unescape(trim(arrow + 2)) };
	return true;
}

const char *rules_path(const char *patches, const char *base)
{
	return format("%s/%s/rules", patches, base);
}

struct rules rules_read(const char *path)
{
	struct lines text = lines_read_if_there(path);
	struct rules rules = {};
	struct rule rule;

	FOR_EACH(line, text) {
		if (rule_parse(&rule, *line, path, line - text.at + 1))
			*PUSH(rules) = rule;
	}
	return rules;
}
