// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include "backport.h"
#include "place.h"

struct reader {
	const char *path;
	struct lines text;
	size_t next;
	/* The newer patch. An edit that an entry names is spent, and no longer applies as it is. */
	struct patch *patch;
	bool *spent;
	const char *file;
};

static const char *peek(const struct reader *in)
{
	return in->next < in->text.nr ? in->text.at[in->next] : "End:";
}

/* If the next line is "KEY: VALUE" or "KEY NUMBER: VALUE", take it and return its value. */
static const char *take_key(struct reader *in, const char *key, long *number)
{
	char *rest;
	long value;

	if (!starts_with(peek(in), key))
		return NULL;
	value = strtol(peek(in) + strlen(key), &rest, 10);
	if (*rest != ':')
		return NULL;
	if (number)
		*number = value;
	in->next++;
	return rest + 1 + (rest[1] == ' ');
}

/* The next lines that start with @sign, without it. */
static struct lines take_signed(struct reader *in, char sign)
{
	struct lines lines = {};

	/* Editors strip the blank that an empty line of context starts with. */
	for (; *peek(in) == sign || (sign == ' ' && !*peek(in)); in->next++)
		*PUSH(lines) = peek(in) + !!*peek(in);
	return lines;
}

static void trouble(struct reader *in, size_t line, const char *what)
{
	*PUSH(in->patch->troubles) = format("%s:%zu: %s", in->path, line + 1, what);
}

struct lines spelled_out(const struct edit *amendment, struct lines text)
{
	struct lines brief = amendment->removed, tail;
	size_t gap = lines_find(brief, ELLIPSIS);
	struct edit head = { .before = amendment->before, .hint = NOWHERE };
	long start;

	if (gap == brief.nr)
		return brief;
	head.removed = lines_slice(brief, 0, gap);
	tail = lines_slice(brief, gap + 1, brief.nr);
	start = place(&head, text, ANY_CONTEXT);
	for (size_t end = start + gap + tail.nr; start != NOWHERE && end <= text.nr; end++) {
		if (lines_equal(lines_slice(text, end - tail.nr, end), tail))
			return lines_slice(text, start, end);
	}
	return brief;
}

/* Read amendments, and return @lines with them. */
static struct lines amend(struct reader *in, struct lines lines)
{
	struct edits edits = {};
	size_t first = in->next;

	while (strchr("=<>", *peek(in))) {
		struct edit edit = { .hint = NOWHERE };

		if (!*peek(in)) {
			in->next++;
			continue;
		}
		edit.before = take_signed(in, '=');
		edit.removed = take_signed(in, '<');
		edit.removed = spelled_out(&edit, lines);
		edit.added = take_signed(in, '>');
		edit.after = take_signed(in, '=');
		*PUSH(edits) = edit;
	}
	if (place_all(&edits, lines, ANY_CONTEXT).nr)
		trouble(in, first, "one of these amendments has no single place in the newer lines");
	return with_edits(lines, edits);
}

bool edit_has_name(const struct edit *edit, const char *name)
{
	struct lines lines = *name == '+' ? edit->added : edit->removed;

	if (!*name)
		return !edit->before.nr && !edit->removed.nr && !edit->after.nr;
	if (*name != ' ')
		return lines_find(lines, name + 1) < lines.nr;
	return (edit->before.nr && !strcmp(edit->before.at[edit->before.nr - 1], name + 1)) ||
	       (edit->after.nr && !strcmp(edit->after.at[0], name + 1));
}

/* The only edit of that name, or the one with that number among them. */
static struct edit *find_edit(const struct reader *in, const char *name, long number)
{
	struct edit *found = NULL;
	long count = 0;

	FOR_EACH(edit, in->patch->edits) {
		if (!strcmp(edit->file, in->file) && edit_has_name(edit, name) &&
		    ++count == (number ?: 1))
			found = edit;
	}
	return number || count == 1 ? found : NULL;
}

/* Read "KEY: NAME" and its "Or: NAME". @edit becomes the edit that they name, or NULL. */
static bool take_edit(struct reader *in, const char *key, struct edit **edit)
{
	size_t line = in->next;
	const char *name, *other;
	long number;

	name = take_key(in, key, &number);
	if (!name)
		return false;
	other = take_key(in, "Or", NULL);
	*edit = find_edit(in, name, number) ?: other ? find_edit(in, other, 0) : NULL;
	if (*edit)
		in->spent[*edit - in->patch->edits.at] = true;
	else
		trouble(in, line, "this names no single edit of the newer patch");
	return true;
}

/* A hunk's lines with that sign, which may stand for those that were @taken. */
static struct lines take_side(struct reader *in, char sign, struct lines taken)
{
	struct lines lines = take_signed(in, sign);

	return lines.nr == 1 && !strcmp(lines.at[0], ELLIPSIS) ? taken : lines;
}

static void take_hunk(struct reader *in, struct edit *edit)
{
	const char *title = peek(in) + 2;

	in->next++;
	edit->heading = *title && title[1] ? title + 1 : NULL;
	edit->before = take_signed(in, ' ');
	edit->removed = take_side(in, '-', edit->removed);
	edit->added = take_side(in, '+', edit->added);
	edit->after = take_signed(in, ' ');
}

/* Read the rest of an entry that starts with "Take:", or a hunk of its own if @first is NULL. */
static struct edit take_entry(struct reader *in, const struct edit *first)
{
	struct edit edit = first ? *first : (struct edit){ .file = in->file, .hint = NOWHERE };
	struct edit *more;

	edit.added = lines_slice(edit.added, 0, edit.added.nr);
	while (take_edit(in, "And", &more)) {
		if (more)
			lines_append(&edit.added, more->added);
	}
	edit.file = take_key(in, "Into", NULL) ?: edit.file;
	if (starts_with(peek(in), "@@"))
		take_hunk(in, &edit);
	edit.added = amend(in, edit.added);
	if (take_key(in, "Removed", NULL))
		edit.removed = amend(in, edit.removed);
	return edit;
}

/* "Key: text", where the key has one word or two. */
static bool starts_field(const char *line)
{
	size_t size = strcspn(line, " :");

	if (line[size] == ' ')
		size += 1 + strcspn(line + size + 1, " :");
	return isupper((u8)*line) && line[size] == ':';
}

static struct lines filter_notes(struct lines notes, const char *key, bool wanted)
{
	struct lines kept = {};
	bool inside = false;

	FOR_EACH(line, notes) {
		if (starts_field(*line))
			inside = starts_with(*line, key);
		if (inside == wanted)
			*PUSH(kept) = *line;
	}
	return kept;
}

struct lines notes_field(struct lines notes, const char *key)
{
	return filter_notes(notes, key, true);
}

struct lines notes_merge(struct lines newer, struct lines own)
{
	struct lines notes = newer, needs;

	FOR_EACH(line, own) {
		if (starts_field(*line) && !starts_with(*line, "Needs:"))
			notes = filter_notes(notes, format("%.*s:", (int)strcspn(*line, ":"), *line),
					     false);
	}
	needs = notes_field(notes, "Needs:");
	lines_append(&needs, notes_field(own, "Needs:"));
	notes = filter_notes(notes, "Needs:", false);
	lines_append(&notes, filter_notes(filter_notes(own, "Needs:", false), "Without:", false));
	FOR_EACH(need, needs) {
		if (lines_find(own, format("Without:%s", strchr(*need, ':') + 1)) == own.nr &&
		    lines_find(notes, *need) == notes.nr)
			*PUSH(notes) = *need;
	}
	return notes;
}

void backport_apply(const char *path, struct patch *patch)
{
	struct reader in = { .path = path, .text = lines_read(path), .patch = patch };
	struct edits own = {}, edits = {};
	struct lines notes = {};

	in.spent = zalloc(patch->edits.nr);
	for (; in.next < in.text.nr && !starts_with(peek(&in), "File:") &&
	       !starts_with(peek(&in), "Message:"); in.next++) {
		if (*peek(&in))
			*PUSH(notes) = peek(&in);
	}
	patch->notes = notes_merge(patch->notes, notes);
	if (take_key(&in, "Message", NULL))
		patch->message = amend(&in, patch->message);

	while (in.next < in.text.nr) {
		const char *file = take_key(&in, "File", NULL);
		struct edit *named, edit;

		if (file) {
			in.file = file;
		} else if (!*peek(&in)) {
			in.next++;
		} else if (in.file && take_edit(&in, "Take", &named)) {
			edit = take_entry(&in, named);
			if (named)
				*PUSH(own) = edit;
		} else if (in.file && starts_with(peek(&in), "@@")) {
			edit = take_entry(&in, NULL);
			*PUSH(own) = edit;
		} else if (!in.file || !take_edit(&in, "Drop", &named)) {
			die("%s:%zu: File:, Take:, Drop: or a hunk should stand here", path, in.next + 1);
		}
	}
	for (size_t i = 0; i < patch->edits.nr; i++) {
		if (!in.spent[i])
			*PUSH(edits) = patch->edits.at[i];
	}
	edits_append(&edits, own);
	patch->edits = edits;
}
