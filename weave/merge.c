// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <string.h>
#include <sys/param.h>
#include "command.h"
#include "merge.h"
#include "parts.h"
#include "patch.h"

#define GIT_MOST_CONFLICTS 127

/* The lines of one side of a conflict, which starts behind the marker at *@i. */
static struct lines take_side(struct lines text, size_t *i, const char *next_marker)
{
	size_t start = ++*i;

	while (*i < text.nr && !starts_with(text.at[*i], next_marker))
		++*i;
	return lines_slice(text, start, *i);
}

/* wiggle needs some text that all three sides share. */
static const char *framed(const char *name, struct lines side)
{
	struct lines text = WORDS("weave_start");

	lines_append(&text, side);
	*PUSH(text) = "weave_end";
	return command_input(name, text);
}

static bool is_prototype(const char *line)
{
	return isalpha((u8)*line) && !strcmp(strrchr(line, ')') ?: "", ");");
}

/*
 * The patch only adds lines at one end of the conflict, such as an #include beside the source's,
 * or adds prototypes, which may stand anywhere.
 */
static bool add_beside(struct lines *result, struct lines own, struct lines before,
		       struct lines after)
{
	size_t head = 0, tail = 0;
	struct lines added;

	while (head < MIN(before.nr, after.nr) && !strcmp(before.at[head], after.at[head]))
		head++;
	while (tail < MIN(before.nr, after.nr) &&
	       !strcmp(before.at[before.nr - 1 - tail], after.at[after.nr - 1 - tail]))
		tail++;
	if (head + tail < before.nr || after.nr <= before.nr)
		return false;
	head = head < before.nr && tail == before.nr ? 0 : head;
	added = lines_slice(after, head, head + after.nr - before.nr);
	FOR_EACH(line, added) {
		if ((is_telling(*line) && lines_have(own, *line)) ||
		    (head && head < before.nr && !is_prototype(*line)))
			return false;
	}
	/* Statements must not stray out of their function. */
	if (*added.at[0] == '\t' && heading_above(own, own.nr))
		return false;
	if (head < before.nr)
		lines_append(result, added);
	lines_append(result, own);
	if (head == before.nr)
		lines_append(result, added);
	return true;
}

/* Its words, without the lines of comments. */
static struct lines code_of(struct lines text)
{
	struct lines code = {};

	FOR_EACH(line, text) {
		struct lines words = lines_words(*line);

		if (words.nr && !lines_have(WORDS("/*", "/**", "*", "*/", "//"), words.at[0]))
			lines_append(&code, words);
	}
	return code;
}

static const char *longest_name(const char *line)
{
	const char *longest = "";
	size_t most = 0;

	for (size_t size; *line; line += size ?: 1) {
		size = strspn(line, NAME_LETTERS);
		longest = size > most ? line : longest;
		most = MAX(most, size);
	}
	return format("%.*s", (int)most, longest);
}

static size_t count_name(struct lines text, const char *name)
{
	size_t count = 0, size;

	FOR_EACH(line, text) {
		for (const char *at = *line; *at; at += size ?: 1) {
			size = strspn(at, NAME_LETTERS);
			count += size == strlen(name) && starts_with(at, name);
		}
	}
	return count;
}

/*
 * wiggle would also make one statement of two that share little but their punctuation. So each
 * line that the patch changes must be in the source, whole or as far as its longest name tells.
 */
static bool has_changed_statements(struct lines own, struct lines before, struct lines after)
{
	const long *partner = lines_align(before, after);

	for (size_t i = 0; i < before.nr; i++) {
		const char *name = longest_name(before.at[i]);

		if (partner[i] < 0 && is_telling(before.at[i]) &&
		    !lines_have(own, before.at[i]) && count_name(own, name) != count_name(before, name))
			return false;
	}
	return true;
}

static long open_braces(struct lines text)
{
	long count = 0;

	FOR_EACH(line, text)
		count += !!strchr(*line, '{') - !!strchr(*line, '}');
	return count;
}

static bool wiggle(struct lines *result, struct lines own, struct lines before, struct lines after)
{
	struct lines words;

	if (!has_changed_statements(own, before, after) ||
	    command_run(WORDS("wiggle", "--merge", "--words", "--quiet", framed("own", own),
			      framed("before", before), framed("after", after)), 1, &words) ||
	    words.nr < 2 || !lines_equal(WORDS(words.at[0], words.at[words.nr - 1]),
					 WORDS("weave_start", "weave_end")) ||
	    open_braces(words) + open_braces(before) != open_braces(own) + open_braces(after))
		return false;
	lines_append(result, lines_slice(words, 1, words.nr - 1));
	return true;
}

static enum merged merge_part(struct lines *result, struct lines text, struct lines before,
			      struct lines after, enum winner winner)
{
	enum merged how = MERGED_CLEANLY;
	struct lines marked;

	command_run(WORDS("env", "GIT_DIR=/dev/null", "git", "merge-file", "-p", "--diff3",
			  "-L", "your source", "-L", "what the patch expects",
			  "-L", "what it makes of that", command_input("own", text),
			  command_input("before", before), command_input("after", after)),
		    GIT_MOST_CONFLICTS, &marked);
	for (size_t i = 0; i < marked.nr; i++) {
		struct lines own, old, new;
		size_t start = i;

		if (!starts_with(marked.at[i], "<<<<<<< ")) {
			*PUSH(*result) = marked.at[i];
			continue;
		}
		own = take_side(marked, &i, "||||||| ");
		old = take_side(marked, &i, "=======");
		new = take_side(marked, &i, ">>>>>>> ");
		how = how == MERGED_NOT ? how : MERGED_CLOSELY;
		if (add_beside(result, own, old, new) || wiggle(result, own, old, new))
			continue;
		if (lines_equal(code_of(own), code_of(old))) {
			lines_append(result, new);
			continue;
		}
		if (winner != PATCH_WINS && winner != SOURCE_WINS)
			how = MERGED_NOT;
		lines_append(result, winner == PATCH_WINS ? new : winner == SOURCE_WINS ? own :
				     lines_slice(marked, start, i + 1));
	}
	return how;
}

enum merged merge(struct lines *text, struct lines before, struct lines after, enum winner winner)
{
	enum { OWN, BEFORE, AFTER, SIDES };
	enum merged worst = MERGED_CLEANLY;
	struct parts parts[SIDES];
	struct lines result = {};

	parts_cut((struct lines[]){ *text, before, after }, parts, SIDES);
	FOR_EACH(part, parts[OWN]) {
		struct lines old = parts_text(parts[BEFORE], part->name);
		struct lines new = parts_text(parts[AFTER], part->name);
		struct lines merged = part->text;
		enum merged how = MERGED_CLEANLY;

		if (!lines_equal(old, new)) {
			merged = (struct lines){};
			how = merge_part(&merged, part->text, old, new, winner);
		}
		if (how == MERGED_NOT && winner == FUNCTIONS_WIN) {
			merged = new;
			how = MERGED_CLOSELY;
		}
		lines_append(&result, merged);
		worst = how > worst ? how : worst;
	}
	if (worst == MERGED_CLEANLY && lines_equal(result, *text))
		return MERGED_ALREADY;
	*text = result;
	return worst;
}
