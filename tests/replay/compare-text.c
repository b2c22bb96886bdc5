// SPDX-License-Identifier: GPL-2.0-only
/* Comparing output, messages and the exit status line by line. */
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include "compare.h"

/* The width of a column follows its longest name, so runs of blanks and of a ruler's dots count as one. */
static void add_lines(struct words *lines, const char *stream, const char *text)
{
	char *cursor = TEXT("%s", text), *line;

	while ((line = next_line(&cursor))) {
		char *start = trim(line), *to = start;
		bool is_ruler = !start[strspn(start, "#. -")];

		for (char *c = start; *c; c++) {
			if (*c == '\t')
				*c = ' ';
			if (to == start || *c != to[-1] || (*c != ' ' && !is_ruler))
				*to++ = *c;
		}
		*to = '\0';
		if (*start)
			*PUSH(*lines) = TEXT("%s: %s", stream, start);
	}
}

static struct words lines_of(const struct trial *trial, enum output output)
{
	struct words lines = { 0 };

	if (output != OUTPUT_JUDGED)
		add_lines(&lines, "out", trial->output.data);
	add_lines(&lines, "err", trial->errors.data);
	*PUSH(lines) = TEXT("exit: %d", WEXITSTATUS(trial->status));
	hold(lines.at);
	return lines;
}

static bool are_equal(const struct words *a, const struct words *b)
{
	for (size_t i = 0; a->nr == b->nr && i < a->nr; i++) {
		if (strcmp(a->at[i], b->at[i]) != 0)
			return false;
	}
	return a->nr == b->nr;
}

/* Sort @lines, and leave in @only what each side has more often than the other. */
static void subtract(struct words lines[NR_SIDES], struct words only[NR_SIDES])
{
	size_t at[NR_SIDES] = { 0 };

	words_sort(&lines[STOCK]);
	words_sort(&lines[OURS]);
	while (at[STOCK] < lines[STOCK].nr || at[OURS] < lines[OURS].nr) {
		int order = at[STOCK] == lines[STOCK].nr ? 1 : at[OURS] == lines[OURS].nr ? -1 :
			    strcmp(lines[STOCK].at[at[STOCK]], lines[OURS].at[at[OURS]]);
		enum side side = order < 0 ? STOCK : OURS;

		if (order)
			*PUSH(only[side]) = lines[side].at[at[side]];
		at[STOCK] += order <= 0;
		at[OURS] += order >= 0;
	}
}

/* A list may gain what is real, and lose what is not, or is listed still. A module is real if it has samples. */
static bool truth_explains(const struct input *in, enum output form, const struct words *ours,
			   enum side side, const char *line)
{
	bool is_real;

	if (form == OUTPUT_TEXT || !starts_with(line, "out: "))
		return false;
	/* That says where a stub is, and is no name to lose. */
	if (side == STOCK && starts_with(line, "out: offset_0x"))
		return true;
	if (form == OUTPUT_FUNCTIONS)
		is_real = elf_truth_has(in->program_truth, line + strlen("out: "));
	else
		is_real = words_have(&in->subjects.at->owners, hold(owner_of(strrchr(line, ' ') + 1)));
	return side == OURS ? is_real : !is_real || words_have(ours, line);
}

void compare_text(struct input *in, const struct check *check, enum output output)
{
	struct words lines[NR_SIDES], only[NR_SIDES] = { 0 };
	const char *text = "";

	/* What stock printed before it crashed or hung is no measure. */
	if (WIFSIGNALED(check->trial[STOCK].status))
		return;
	if (WIFSIGNALED(check->trial[OURS].status)) {
		finding(in, check, TEXT("ours ends with the signal '%s'",
					strsignal(WTERMSIG(check->trial[OURS].status))), NULL);
		return;
	}
	for (enum side side = 0; side < NR_SIDES; side++)
		lines[side] = lines_of(&check->trial[side], output);
	if (are_equal(&lines[STOCK], &lines[OURS]))
		return;
	subtract(lines, only);
	if (!only[STOCK].nr && !only[OURS].nr)
		text = "\n    the same lines come in another order";
	for (enum side side = 0; side < NR_SIDES; side++) {
		const char *who = side == OURS ? "ours" : "stock";
		size_t left = 0;

		FOR_EACH(line, only[side]) {
			if (truth_explains(in, output, &lines[OURS], side, *line))
				in->by_truth++;
			else if (rules_explain(in, check->args.at[0], lines, side, *line))
				in->by_rule++;
			else if (left++ < in->options->examples || !*text)
				text = TEXT("%s\n    %-5s %.300s", text, who, *line);
		}
		if (left > in->options->examples)
			text = TEXT("%s\n    %-5s has %zu such lines", text, who, left);
		free(only[side].at);
	}
	if (*text)
		finding(in, check, TEXT("nothing explains this difference%s", text), NULL);
}
