// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "diff.h"
#include "place.h"
#include "tree.h"

#define NO_PATCH ((size_t)-1)

struct woven_line {
	const char *text;
	size_t added_by, removed_by;
};

struct woven_file {
	const char *path;
	bool is_new;
	VEC(struct woven_line) lines;
};

/* The lines that a file has now, and the index of each among all its woven lines. */
struct view {
	const struct woven_file *file;
	struct lines text;
	VEC(size_t) index;
};

static struct woven_file *tree_file(struct tree *tree, const char *path)
{
	const char *source = format("%s/%s", tree->source, path);
	struct woven_file *file;
	struct lines text;

	FOR_EACH(known, tree->files) {
		if (!strcmp(known->path, path))
			return known;
	}
	file = PUSH(tree->files);
	file->path = path;
	file->is_new = access(source, F_OK);
	text = file->is_new ? (struct lines){} : lines_read(source);
	FOR_EACH(line, text)
		*PUSH(file->lines) = (struct woven_line){ *line, NO_PATCH, NO_PATCH };
	return file;
}

static bool is_chosen(size_t patch, const bool *chosen)
{
	return patch != NO_PATCH && (!chosen || chosen[patch]);
}

static bool is_there(const struct woven_line *line, const bool *chosen)
{
	return (line->added_by == NO_PATCH || is_chosen(line->added_by, chosen)) &&
	       !is_chosen(line->removed_by, chosen);
}

static struct view view_of(const struct woven_file *file, const bool *chosen)
{
	struct view view = { .file = file };

	FOR_EACH(line, file->lines) {
		if (is_there(line, chosen)) {
			*PUSH(view.text) = line->text;
			*PUSH(view.index) = line - file->lines.at;
		}
	}
	return view;
}

struct lines tree_text(struct tree *tree, const char *file, const bool *chosen)
{
	return view_of(tree_file(tree, file), chosen).text;
}

bool tree_has(struct tree *tree, struct edits edits)
{
	struct lines files = edits_files(edits);

	FOR_EACH(file, files) {
		if (!has_edits(edits_of_file(edits, *file), tree_text(tree, *file, NULL)))
			return false;
	}
	return files.nr;
}

static size_t owner(const struct view *view, size_t at)
{
	return at < view->index.nr ? view->file->lines.at[view->index.at[at]].added_by : NO_PATCH;
}

/* The patch amid whose lines an insertion at @at would stand. */
static size_t patch_around(const struct view *view, size_t at)
{
	if (view->file->is_new && (!at || at == view->text.nr))
		return owner(view, at - !!at);
	return at && owner(view, at - 1) == owner(view, at) ? owner(view, at) : NO_PATCH;
}

/* Lower is better: outside other patches' lines first, and then at the end of a paragraph. */
static int cost(const struct view *view, size_t at, const char *last_line)
{
	return 2 * (patch_around(view, at) != NO_PATCH) + !!*last_line;
}

/*
 * An insertion that starts or ends as its neighbours do has several places with one result, and
 * diff takes any. Without the other patches they differ. Choose one between @low and @high.
 */
static void slide(const struct view *view, struct edit *edit, size_t low, size_t high)
{
	size_t size = edit->added.nr, best = edit->hint, at;
	struct edits alone = { edit, 1, 1 };
	struct lines result;

	if (edit->removed.nr || !cost(view, best, edit->added.at[size - 1]))
		return;
	result = with_edits(view->text, alone);
	for (at = best; at > low && !strcmp(result.at[at - 1], result.at[at - 1 + size]);)
		at--;
	for (;; at++) {
		if (cost(view, at, result.at[at + size - 1]) <
		    cost(view, best, result.at[best + size - 1]))
			best = at;
		if (at >= high || strcmp(result.at[at], result.at[at + size]))
			break;
	}
	edit->hint = best;
	edit->added = lines_slice(result, best, best + size);
}

static void note_need(struct tree *tree, size_t patch, size_t needed)
{
	FOR_EACH(need, tree->needs) {
		if (need->patch == patch && need->needed == needed)
			return;
	}
	if (needed != NO_PATCH)
		*PUSH(tree->needs) = (struct need){ patch, needed };
}

static void weave_edit(struct woven_file *file, const struct view *view, size_t patch,
		       const struct edit *edit)
{
	size_t end = edit->hint + edit->removed.nr, size = edit->added.nr;
	size_t at = 0, behind;

	for (size_t i = 0; i < end && i < view->index.nr; i++) {
		at = view->index.at[i] + 1;
		if (i >= (size_t)edit->hint)
			file->lines.at[at - 1].removed_by = patch;
	}
	behind = file->lines.nr - at;
	for (size_t i = 0; i < size; i++)
		PUSH(file->lines);
	memmove(file->lines.at + at + size, file->lines.at + at, behind * sizeof(*file->lines.at));
	for (size_t i = 0; i < size; i++)
		file->lines.at[at + i] = (struct woven_line){ edit->added.at[i], patch, NO_PATCH };
}

static struct edits push_file(struct tree *tree, size_t patch, const char *path, struct edits whole)
{
	struct woven_file *file = tree_file(tree, path);
	struct view view = view_of(file, NULL);
	struct edits rejects = place_all(&whole, view.text, ONE_SIDE), edits = {};

	FOR_EACH(edit, whole)
		edits_append(&edits, edit_split(edit));
	FOR_EACH(edit, edits) {
		size_t low = edit == edits.at ? 0 : edit[-1].hint + edit[-1].removed.nr + 1;
		size_t high = edit + 1 == edits.at + edits.nr ? view.text.nr + 1 : (size_t)edit[1].hint;

		slide(&view, edit, low, high - !!high);
		if (!edit->removed.nr)
			note_need(tree, patch, patch_around(&view, edit->hint));
		for (size_t i = 0; i < edit->removed.nr; i++)
			note_need(tree, patch, owner(&view, edit->hint + i));
	}
	/* From the end, so that the view stays true for what is still to come. */
	for (size_t i = edits.nr; i--;)
		weave_edit(file, &view, patch, &edits.at[i]);
	return rejects;
}

struct edits tree_push(struct tree *tree, size_t patch, struct edits edits)
{
	struct lines files = edits_files(edits);
	struct edits rejects = {};

	FOR_EACH(file, files)
		edits_append(&rejects, push_file(tree, patch, *file, edits_of_file(edits, *file)));
	return rejects;
}

void tree_print_diff(FILE *out, struct tree *tree, size_t patch, struct lines files,
		     const bool *chosen)
{
	FOR_EACH(path, files) {
		struct woven_file *file = tree_file(tree, *path);
		struct buffer signs = {};
		struct lines text = {};

		FOR_EACH(line, file->lines) {
			if (line->added_by == patch)
				buffer_add(&signs, "+", 1);
			else if (is_there(line, chosen))
				buffer_add(&signs, line->removed_by == patch ? "-" : " ", 1);
			else
				continue;
			*PUSH(text) = line->text;
		}
		diff_print(out, *path, text, signs.data ?: "");
	}
}
