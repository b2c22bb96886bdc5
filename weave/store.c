// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>
#include <sys/param.h>
#include "backport.h"
#include "place.h"
#include "store.h"

/* The lines of context that a backport's own hunk has on each side, unless it takes more. */
#define CONTEXT 2

/* What becomes of an edit of the newer patch. */
struct fate {
	/* The edit of this base that takes its lines, or NULL if it is dropped. */
	const struct edit *heir;
	/* It finds the heir's place by itself. */
	bool in_place;
};

struct writer {
	FILE *out;
	const struct patch *newer, *own;
	struct tree *tree;
	const bool *before;
	struct fate *fates;
	/* That of the last "File:" line. */
	const char *file;
};

/* @edit, which belongs at its hint, with as much of @text around it as it takes to say so. */
static struct edit with_context(struct edit edit, struct lines text, size_t size, enum evidence need)
{
	size_t at = edit.hint, end = at + edit.removed.nr;

	edit.hint = NOWHERE;
	do {
		edit.before = lines_slice(text, at - MIN(at, size), at);
		edit.after = lines_slice(text, end, end + size);
	} while (place(&edit, text, need) != (long)at && size++ < text.nr);
	return edit;
}

/* A long run of lines that go is given by its ends, if those say no less. */
static struct lines shortened(const struct edit *edit, struct lines text)
{
	struct lines all = edit->removed;
	struct edit brief = *edit;

	if (all.nr <= 5)
		return all;
	brief.removed = lines_slice(all, 0, 2);
	*PUSH(brief.removed) = ELLIPSIS;
	lines_append(&brief.removed, lines_slice(all, all.nr - 2, all.nr));
	return lines_equal(spelled_out(&brief, text), all) ? brief.removed : all;
}

static void print_amendments(FILE *out, struct lines old, struct lines new)
{
	struct edits parts = edit_split(&(struct edit){ .removed = old, .added = new });

	FOR_EACH(part, parts) {
		struct edit edit = with_context(*part, old, !part->removed.nr, ANY_CONTEXT);

		if (part != parts.at)
			fputc('\n', out);
		lines_print(out, "=", edit.before);
		lines_print(out, "<", shortened(&edit, old));
		lines_print(out, ">", edit.added);
		lines_print(out, "=", edit.after);
	}
}

static void print_header(const struct writer *w)
{
	struct lines notes = notes_merge(w->newer->notes, (struct lines){});
	struct lines needs = notes_field(notes, "Needs:"), printed = {};

	FOR_EACH(line, w->own->notes) {
		const char *key = format("%.*s:", (int)strcspn(*line, ":"), *line);
		struct lines field = notes_field(w->own->notes, key);

		if (starts_with(*line, "Needs:")) {
			if (lines_find(needs, *line) == needs.nr)
				fprintf(w->out, "%s\n", *line);
		} else if (lines_find(printed, key) == printed.nr &&
			   !lines_equal(field, notes_field(notes, key))) {
			lines_print(w->out, "", field);
			*PUSH(printed) = key;
		}
	}
	FOR_EACH(need, needs) {
		if (lines_find(w->own->notes, *need) == w->own->notes.nr)
			fprintf(w->out, "Without:%s\n", strchr(*need, ':') + 1);
	}
	if (!lines_equal(w->newer->message, w->own->message)) {
		fputs("Message:\n", w->out);
		print_amendments(w->out, w->newer->message, w->own->message);
	}
}

/* Which of the edits with that name it is, from 1, or 0 if it is the only one. */
static size_t number_among(const struct writer *w, const struct edit *edit, const char *name)
{
	size_t count = 0, number = 0;

	FOR_EACH(other, w->newer->edits) {
		count += !strcmp(other->file, edit->file) && edit_has_name(other, name);
		if (other == edit)
			number = count;
	}
	return count == 1 ? 0 : number;
}

static void print_file(struct writer *w, const char *file)
{
	if (!w->file || strcmp(w->file, file))
		fprintf(w->out, "File: %s\n", file);
	w->file = file;
}

static void add_names(struct lines *names, char sign, struct lines lines)
{
	FOR_EACH(line, lines) {
		if (is_telling(*line))
			*PUSH(*names) = format("%c%s", sign, *line);
	}
}

/*
 * A line that the bases share may be changed, and the name must outlast that. So the first choice
 * is a line that is not shared, and any other name has a second beside it.
 */
static void print_name(struct writer *w, const char *key, const struct edit *edit)
{
	const struct edit *heir = w->fates[edit - w->newer->edits.at].heir;
	struct lines names = {}, unique = {}, shared = {}, replaced = {};
	size_t lasting;

	print_file(w, edit->file);
	if (edit_has_name(edit, "")) {
		fprintf(w->out, "%s:\n", key);
		return;
	}
	FOR_EACH(line, edit->added) {
		bool is_shared = heir && lines_find(heir->added, *line) < heir->added.nr;

		*PUSH(*(is_shared ? &shared : &replaced)) = *line;
	}
	add_names(&names, '-', edit->removed);
	add_names(&names, '+', replaced);
	lasting = names.nr;
	add_names(&names, '+', shared);
	add_names(&names, ' ', lines_slice(edit->before, edit->before.nr - 1, edit->before.nr));
	add_names(&names, ' ', lines_slice(edit->after, 0, 1));
	FOR_EACH(name, names) {
		if (number_among(w, edit, *name))
			continue;
		*PUSH(unique) = *name;
		if (unique.nr == 2 || (size_t)(name - names.at) < lasting)
			break;
	}
	if (unique.nr) {
		fprintf(w->out, "%s: %s\n", key, unique.at[0]);
		lines_print(w->out, "Or: ", lines_slice(unique, 1, 2));
		return;
	}
	*PUSH(names) = edit->removed.nr ? format("-%s", edit->removed.at[0]) :
					  format("+%s", edit->added.at[0]);
	fprintf(w->out, "%s %zu: %s\n", key, number_among(w, edit, names.at[0]) ?: 1, names.at[0]);
}

static struct lines text_before(const struct writer *w, const struct edit *edit)
{
	return tree_text(w->tree, edit->file, w->before);
}

static void print_side(FILE *out, const char *sign, struct lines lines, bool is_taken)
{
	if (is_taken)
		fprintf(out, "%s%s\n", sign, ELLIPSIS);
	else
		lines_print(out, sign, lines);
}

static void print_hunk(const struct writer *w, const struct edit *own, bool takes_removed,
		       bool takes_added)
{
	struct lines text = text_before(w, own);
	struct edit edit = *own;

	edit.heading = heading_above(text, own->hint);
	edit = with_context(edit, text, CONTEXT, ONE_SIDE);
	if (strcmp(own->file, w->file))
		fprintf(w->out, "Into: %s\n", own->file);
	fprintf(w->out, "@@%s%s\n", edit.heading ? " " : "", edit.heading ?: "");
	lines_print(w->out, " ", edit.before);
	print_side(w->out, "-", edit.removed, takes_removed);
	print_side(w->out, "+", edit.added, takes_added);
	lines_print(w->out, " ", edit.after);
}

/* The telling lines that both have. */
static long count_shared(struct lines a, struct lines b)
{
	const long *partner = lines_align(a, b);
	long count = 0;

	for (size_t i = 0; i < a.nr; i++)
		count += partner[i] >= 0 && is_telling(a.at[i]);
	return count;
}

static void print_entry(struct writer *w, const struct edit *own)
{
	VEC(const struct edit *) sources = {};
	struct lines added = {}, removed = {};
	bool in_place = false, takes_removed;

	FOR_EACH(edit, w->newer->edits) {
		const struct fate *fate = &w->fates[edit - w->newer->edits.at];

		if (fate->heir != own)
			continue;
		if (!sources.nr) {
			in_place = fate->in_place;
			removed = edit->removed;
		}
		*PUSH(sources) = edit;
		lines_append(&added, edit->added);
	}
	if (in_place && sources.nr == 1 && lines_equal(added, own->added))
		return;
	FOR_EACH(source, sources)
		print_name(w, source == sources.at ? "Take" : "And", *source);
	if (!sources.nr)
		print_file(w, own->file);
	takes_removed = own->removed.nr > 2 &&
			2 * count_shared(removed, own->removed) > (long)own->removed.nr;
	if (!in_place)
		print_hunk(w, own, takes_removed, added.nr);
	if (added.nr || in_place)
		print_amendments(w->out, added, own->added);
	if (takes_removed && !lines_equal(removed, own->removed)) {
		fputs("Removed:\n", w->out);
		print_amendments(w->out, removed, own->removed);
	}
}

/* How many more lines @own shares if it takes @edit too. It can take only those of one file. */
static long gain(const struct writer *w, const struct edit *own, const struct edit *edit)
{
	struct lines with = {}, without = {};

	FOR_EACH(other, w->newer->edits) {
		if (other != edit && w->fates[other - w->newer->edits.at].heir != own)
			continue;
		if (strcmp(other->file, edit->file))
			return 0;
		lines_append(&with, other->added);
		if (other != edit)
			lines_append(&without, other->added);
	}
	return count_shared(with, own->added) - count_shared(without, own->added);
}

/* The edit of this base that stands where @edit goes by itself, or NULL. */
static const struct edit *edit_in_place(const struct writer *w, const struct edit *edit)
{
	long at = place(edit, text_before(w, edit), ONE_SIDE);

	FOR_EACH(own, w->own->edits) {
		if (own->hint == at && !strcmp(own->file, edit->file) &&
		    lines_equal(own->removed, edit->removed))
			return own;
	}
	return NULL;
}

static bool is_heir(const struct writer *w, const struct edit *own)
{
	for (size_t i = 0; i < w->newer->edits.nr; i++) {
		if (w->fates[i].heir == own)
			return true;
	}
	return false;
}

static struct fate choose_heir(const struct writer *w, const struct edit *edit)
{
	const struct edit *in_place = edit_in_place(w, edit);
	struct fate fate = {};
	long best = 0;

	FOR_EACH(own, w->own->edits) {
		long worth = 4 * gain(w, own, edit);

		if (!edit->added.nr && !is_heir(w, own))
			worth = 4 * count_shared(edit->removed, own->removed);
		if (own == in_place && (worth || !is_heir(w, own)))
			worth += 2;
		if (worth && !strcmp(own->file, edit->file))
			worth++;
		if (worth > best) {
			best = worth;
			fate = (struct fate){ own, own == in_place };
		}
	}
	return fate;
}

void backport_print(FILE *out, const struct patch *newer, const struct patch *own,
		    struct tree *tree, const bool *before)
{
	struct writer w = { out, newer, own, tree, before, NULL, NULL };

	w.fates = zalloc(newer->edits.nr * sizeof(*w.fates));
	/* First those that need no word, so that no other edit takes their heirs. */
	for (size_t i = 0; i < newer->edits.nr; i++) {
		const struct edit *heir = edit_in_place(&w, &newer->edits.at[i]);

		if (heir && !is_heir(&w, heir) && lines_equal(heir->added, newer->edits.at[i].added))
			w.fates[i] = (struct fate){ heir, true };
	}
	for (size_t i = 0; i < newer->edits.nr; i++) {
		if (!w.fates[i].heir)
			w.fates[i] = choose_heir(&w, &newer->edits.at[i]);
	}

	print_header(&w);
	FOR_EACH(edit, own->edits)
		print_entry(&w, edit);
	for (size_t i = 0; i < newer->edits.nr; i++) {
		if (!w.fates[i].heir)
			print_name(&w, "Drop", &newer->edits.at[i]);
	}
}
