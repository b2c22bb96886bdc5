// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include "patch.h"

const char *heading_above(struct lines text, size_t end)
{
	while (end--) {
		if (isalpha((u8)*text.at[end]) || *text.at[end] == '_' || *text.at[end] == '$')
			return text.at[end];
	}
	return NULL;
}

const char *defined_by(const char *heading)
{
	size_t end = strcspn(heading, "[({=;:"), start;

	while (end && strchr(" \t", heading[end - 1]))
		end--;
	for (start = end; start && !strchr(" \t*", heading[start - 1]);)
		start--;
	return format("%.*s", (int)(end - start), heading + start);
}

static bool starts_file(struct lines text, size_t i)
{
	return i + 1 < text.nr && starts_with(text.at[i], "--- ") &&
	       starts_with(text.at[i + 1], "+++ ");
}

/* The path in "+++ b/PATH", without its first folder and any date. */
static const char *file_name(const char *line)
{
	const char *path = strchrnul(line + 4, '/');

	path += !!*path;
	return format("%.*s", (int)strcspn(path, "\t"), path);
}

/* Read "START[,COUNT]" behind its sign, and return the count. */
static long parse_range(const char *text, long *start)
{
	char *end;

	*start = strtol(text + 1, &end, 10);
	return *end == ',' ? strtol(end + 1, NULL, 10) : 1;
}

/* diff cuts a rewritten function at each blank line or brace that the two texts happen to share. */
static bool is_chance(struct lines gap)
{
	FOR_EACH(line, gap) {
		if (is_telling(*line))
			return false;
	}
	return true;
}

/* The edit that takes a changed line behind the lines @old of a hunk. */
static struct edit *edit_behind(struct edits *edits, struct lines old)
{
	struct edit *edit;

	if (edits->nr) {
		struct lines gap;

		edit = &edits->at[edits->nr - 1];
		gap = lines_slice(old, edit->before.nr + edit->removed.nr, old.nr);
		if (is_chance(gap)) {
			lines_append(&edit->removed, gap);
			lines_append(&edit->added, gap);
			return edit;
		}
	}
	edit = PUSH(*edits);
	edit->before = lines_slice(old, 0, old.nr);
	return edit;
}

/* Add the edits of the hunk at line @i, and return the index of the line behind it. */
static size_t parse_hunk(struct patch *patch, const char *file, struct lines text, size_t i)
{
	const char *plus = strstr(text.at[i], " +"), *title = strstr(text.at[i], " @@");
	long start, unused, old_left, new_left;
	struct edits edits = {};
	struct lines old = {};

	if (!plus || !title)
		die("%s:%zu: this starts no hunk", patch->path, i + 1);
	old_left = parse_range(text.at[i] + 3, &start);
	new_left = parse_range(plus + 1, &unused);
	start -= !!old_left;
	for (i++; old_left || new_left; i++) {
		/* Editors and mail strip the blank that an empty line of context starts with. */
		const char *line = i == text.nr ? "?" : *text.at[i] ? text.at[i] : " ";

		old_left -= *line != '+';
		new_left -= *line != '-';
		if (!strchr(" +-", *line) || old_left < 0 || new_left < 0)
			die("%s:%zu: the hunk has not the length that it states", patch->path, i + 1);
		if (*line != ' ') {
			struct edit *edit = edit_behind(&edits, old);

			*PUSH(*(*line == '+' ? &edit->added : &edit->removed)) = line + 1;
		}
		if (*line != '+')
			*PUSH(old) = line + 1;
	}
	FOR_EACH(each, edits) {
		each->file = file;
		each->hint = start + each->before.nr;
		each->after = lines_slice(old, each->before.nr + each->removed.nr, old.nr);
		each->heading = heading_above(old, each->before.nr) ?: title[3] ? title + 4 : NULL;
		*PUSH(patch->edits) = *each;
	}
	return i;
}

static bool is_filler(const char *line)
{
	return !*line || starts_with(line, "Index: ") || starts_with(line, "=====") ||
	       starts_with(line, "diff --git ");
}

struct patch patch_parse(const char *path, struct lines text)
{
	struct patch patch = { .path = path };
	const char *file = NULL;
	size_t i = 0, end, rule;

	while (i < text.nr && !starts_file(text, i))
		i++;
	for (end = i; end && is_filler(text.at[end - 1]);)
		end--;
	rule = lines_find(lines_slice(text, 0, end), "---");
	patch.message = lines_slice(text, 0, rule);
	patch.notes = lines_slice(text, rule + 1, end);

	while (i < text.nr) {
		if (starts_file(text, i)) {
			file = file_name(text.at[i + !starts_with(text.at[i + 1], "+++ /dev/null")]);
			i += 2;
		} else if (starts_with(text.at[i], "@@ -")) {
			i = parse_hunk(&patch, file, text, i);
		} else if (is_filler(text.at[i])) {
			i++;
		} else {
			die("%s:%zu: this line is in no hunk", path, i + 1);
		}
	}
	return patch;
}

struct edits edit_split(const struct edit *edit)
{
	const long *partner = lines_align(edit->removed, edit->added);
	struct edits parts = {};

	for (size_t start = 0, done = 0, i = 0; i <= edit->removed.nr; i++) {
		long next = i == edit->removed.nr ? (long)edit->added.nr : partner[i];
		struct edit part = *edit;

		if (next < 0)
			continue;
		part.hint += start;
		part.removed = lines_slice(edit->removed, start, i);
		part.added = lines_slice(edit->added, done, next);
		if (part.removed.nr || part.added.nr)
			*PUSH(parts) = part;
		start = i + 1;
		done = next + 1;
	}
	return parts;
}

void patch_print_header(FILE *out, const struct patch *patch)
{
	lines_print(out, "", patch->message);
	fputs("---\n", out);
	lines_print(out, "", patch->notes);
	fputc('\n', out);
}

static int by_text(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

struct lines edits_files(struct edits edits)
{
	struct lines files = {};

	FOR_EACH(edit, edits) {
		if (lines_find(files, edit->file) == files.nr)
			*PUSH(files) = edit->file;
	}
	SORT(files, by_text);
	return files;
}

void edits_append(struct edits *to, struct edits more)
{
	FOR_EACH(edit, more)
		*PUSH(*to) = *edit;
}

struct edits edits_of_file(struct edits edits, const char *file)
{
	struct edits chosen = {};

	FOR_EACH(edit, edits) {
		if (!strcmp(edit->file, file))
			*PUSH(chosen) = *edit;
	}
	return chosen;
}

static void print_changes(FILE *out, const struct edit *edit)
{
	struct edits parts = edit_split(edit);
	size_t done = 0;

	FOR_EACH(part, parts) {
		size_t start = part->hint - edit->hint;

		lines_print(out, " ", lines_slice(edit->removed, done, start));
		lines_print(out, "-", part->removed);
		lines_print(out, "+", part->added);
		done = start + part->removed.nr;
	}
	lines_print(out, " ", lines_slice(edit->removed, done, edit->removed.nr));
}

void edits_print(FILE *out, struct edits edits)
{
	struct lines files = edits_files(edits);

	FOR_EACH(file, files) {
		struct edits own = edits_of_file(edits, *file);

		FOR_EACH(edit, own) {
			struct lines before = edit->before, after = lines_slice(edit->after, 0, 3);

			before = lines_slice(before, before.nr > 3 ? before.nr - 3 : 0, before.nr);
			if (edit == own.at && !before.nr && !after.nr && !edit->removed.nr)
				fprintf(out, "--- /dev/null\n+++ b/%s\n", *file);
			else if (edit == own.at)
				fprintf(out, "--- a/%s\n+++ b/%s\n", *file, *file);
			fprintf(out, "@@ -1,%zu +1,%zu @@ %s\n", before.nr + edit->removed.nr + after.nr,
				before.nr + edit->added.nr + after.nr, edit->heading ?: "");
			lines_print(out, " ", before);
			print_changes(out, edit);
			lines_print(out, " ", after);
		}
	}
}
