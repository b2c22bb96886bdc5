// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>
#include "command.h"
#include "origin.h"
#include "place.h"

#define CONTEXT 3
/* Such a line is unlikely to be in a source by chance. */
#define LONG_LINE 30

/* For each line in an older base's words, the same in the source's. */
struct glossary {
	struct lines older, own;
};

const char *origin_name(const struct origin *origin, size_t step)
{
	const char *file = basename(origin->plan.steps.at[step].path);

	return format("%.*s", (int)strcspn(file, "."), file);
}

size_t origin_step(const struct origin *origin, const char *name)
{
	for (size_t step = 0; step < origin->plan.steps.nr; step++) {
		const char *file = basename(origin->plan.steps.at[step].path);

		if (starts_with(file, name) && !strcmp(file + strlen(name), ".patch"))
			return step;
	}
	return NO_STEP;
}

struct lines origin_needs(const struct origin *origin, size_t step)
{
	struct lines names = {};

	FOR_EACH(note, origin->patches[step].notes) {
		if (starts_with(*note, "Needs: ") &&
		    origin_step(origin, *note + strlen("Needs: ")) != NO_STEP)
			*PUSH(names) = *note + strlen("Needs: ");
	}
	return names;
}

static void gloss(struct glossary *glossary, struct rules rules, struct lines own)
{
	FOR_EACH(line, own) {
		const char *older = rules_rewrite_line(rules, *line);

		if (older != *line) {
			*PUSH(glossary->older) = older;
			*PUSH(glossary->own) = *line;
		}
	}
}

/* Rules cannot be run backwards, but the source and the newer patch show what they started from. */
static struct glossary glossary_for(struct origin *origin, size_t step, struct lines text)
{
	struct glossary glossary = {};
	struct edits edits = {};

	if (!origin->newer)
		return glossary;
	FOR_EACH(line, text) {
		if (rules_rewrite_line(origin->from_newer, *line) == *line) {
			*PUSH(glossary.older) = *line;
			*PUSH(glossary.own) = *line;
		}
	}
	gloss(&glossary, origin->from_newer, text);
	step = origin_step(origin->newer, origin_name(origin, step));
	if (step != NO_STEP)
		edits = rules_rewrite_edits(origin->newer->apis.rules, origin->newer->patches[step].edits);
	FOR_EACH(edit, edits)
		gloss(&glossary, origin->from_newer, edit->added);
	return glossary;
}

static struct lines glossed(const struct glossary *glossary, struct lines lines)
{
	FOR_EACH(line, lines) {
		size_t i = lines_find(glossary->older, *line);

		if (i < glossary->own.nr)
			*line = glossary->own.at[i];
	}
	return lines;
}

/* The patch's edits of that file of its base, in the words of the source, whose file is @text. */
static struct edits own_edits(struct origin *origin, size_t step, const char *file, struct lines text)
{
	struct edits edits = edits_of_file(origin->patches[step].edits, file);
	struct glossary glossary = glossary_for(origin, step, text);

	edits = rules_rewrite_edits(origin->apis.rules, edits);
	FOR_EACH(edit, edits) {
		glossed(&glossary, edit->before);
		glossed(&glossary, edit->removed);
		glossed(&glossary, edit->added);
		glossed(&glossary, edit->after);
	}
	return edits;
}

static struct lines own_text(struct origin *origin, struct changes changes, const char *file)
{
	return source_text(origin->source, changes, rules_rewrite_line(origin->apis.rules, file));
}

size_t origin_misfits(struct origin *origin, size_t step, struct changes changes)
{
	struct lines files = edits_files(origin->patches[step].edits);
	size_t misfits = 0;

	FOR_EACH(file, files) {
		struct lines text = own_text(origin, changes, *file);
		struct edits edits = own_edits(origin, step, *file, text);

		misfits += place_all(&edits, text, BOTH_SIDES).nr;
	}
	return misfits;
}

const char *origin_trap(const struct origin *origin, size_t step)
{
	if (apis_mend(&origin->apis, origin_name(origin, step), NULL))
		return NULL;
	FOR_EACH(edit, origin->patches[step].edits) {
		FOR_EACH(line, edit->added) {
			FOR_EACH(trap, origin->apis.traps) {
				if (strstr(*line, *trap) && !lines_have(edit->removed, *line))
					return format("%s: %s) means something else in this source",
						      edit->file, *trap);
			}
		}
	}
	return NULL;
}

/* Its function has the lines that it inserts, whatever stands beside them by now. */
static bool is_inserted(const struct edit *edit, struct lines text)
{
	struct edit block = { .heading = edit->heading, .removed = edit->added, .hint = NOWHERE };
	size_t telling = 0;

	FOR_EACH(line, edit->added)
		telling += is_telling(*line);
	return !edit->removed.nr && telling > 2 && place(&block, text, ANY_CONTEXT) != NOWHERE;
}

/* Where an edit only removes lines, a match of the lines around it proves too little. */
static bool are_made(struct edits edits, struct lines text)
{
	struct edits others = {};

	FOR_EACH(edit, edits) {
		bool left = edit->removed.nr && !edit->added.nr;

		FOR_EACH(line, edit->removed)
			left &= lines_have(text, *line);
		if (left && place(edit, text, ANY_CONTEXT) != NOWHERE)
			return false;
		if (!is_inserted(edit, text))
			*PUSH(others) = *edit;
	}
	return text.nr && (!others.nr || has_edits(others, text));
}

bool origin_is_contained(struct origin *origin, size_t step)
{
	struct lines files = edits_files(origin->patches[step].edits);

	FOR_EACH(file, files) {
		struct lines text = own_text(origin, (struct changes){}, *file);

		if (!are_made(own_edits(origin, step, *file, text), text))
			return false;
	}
	return files.nr;
}

bool origin_is_mostly_contained(struct origin *origin, size_t step)
{
	struct lines files = edits_files(origin->patches[step].edits), removed = {};
	size_t there = 0, all = 0;

	FOR_EACH(edit, origin->patches[step].edits)
		lines_append(&removed, rules_rewrite(origin->apis.rules, edit->removed));
	FOR_EACH(file, files) {
		struct lines text = own_text(origin, (struct changes){}, *file);
		struct edits edits = own_edits(origin, step, *file, text);

		FOR_EACH(edit, edits) {
			FOR_EACH(line, edit->added) {
				if (strlen(*line) < LONG_LINE || lines_have(removed, *line))
					continue;
				all++;
				there += lines_have(text, *line);
			}
		}
	}
	return there >= 2 && 4 * there >= 3 * all;
}

/* Weave its series into its source, if that can be had. */
static bool fetch(struct origin *origin)
{
	struct lines folder;

	if (origin->fetched)
		return origin->tree.source;
	origin->fetched = true;
	command_run(WORDS(origin->fetcher, origin->base), 0, &folder);
	if (!folder.nr)
		return false;
	origin->tree.source = folder.at[0];
	origin->woven = zalloc(origin->plan.steps.nr * sizeof(bool));
	for (size_t step = 0; step < origin->plan.steps.nr; step++) {
		struct edits edits = origin->patches[step].edits;

		origin->woven[step] = !tree_has(&origin->tree, edits) &&
				      !tree_push(&origin->tree, step, edits).nr;
	}
	return true;
}

static void choose_needs(struct origin *origin, size_t step, bool *chosen, bool *seen)
{
	struct lines needs = origin_needs(origin, step);

	FOR_EACH(need, needs) {
		size_t needed = origin_step(origin, *need);

		if (seen[needed])
			continue;
		chosen[needed] = seen[needed] = true;
		choose_needs(origin, needed, chosen, seen);
	}
}

/* The taken patches, and those whose lines that one may change, even if the source lacks them. */
static bool *patches_before(struct origin *origin, size_t step)
{
	size_t size = origin->plan.steps.nr * sizeof(bool);
	bool *chosen = memcpy(zalloc(size), origin->taken, size);

	choose_needs(origin, step, chosen, zalloc(size));
	return chosen;
}

static enum merged merge_file(struct origin *origin, size_t step, const char *file,
			      struct lines *text, enum winner winner)
{
	struct edits edits = own_edits(origin, step, file, *text);
	struct lines before, after;
	struct glossary glossary;
	bool *chosen;

	if (are_made(edits, *text))
		return MERGED_ALREADY;
	if (!place_all(&edits, *text, BOTH_SIDES).nr) {
		*text = with_edits(*text, edits);
		return MERGED_CLEANLY;
	}
	if (!fetch(origin) || !origin->woven[step])
		return MERGED_NOT;

	chosen = patches_before(origin, step);
	before = rules_rewrite(origin->apis.rules, tree_text(&origin->tree, file, chosen));
	chosen[step] = true;
	after = rules_rewrite(origin->apis.rules, tree_text(&origin->tree, file, chosen));
	/* A merge cannot make up for a whole file that only one side has. */
	if (!text->nr || !before.nr)
		return MERGED_NOT;
	glossary = glossary_for(origin, step, *text);
	return merge(text, glossed(&glossary, before), glossed(&glossary, after), winner);
}

static void apply_mend(struct origin *origin, const struct mend *mend, struct changes changes,
		       struct changes *made)
{
	struct change *change = changes_find(*made, mend->file);
	struct lines text = change ? change->text : source_text(origin->source, changes, mend->file);
	struct lines mended = rules_rewrite_whole(mend->rules, text);

	if ((!change || change->how != MERGED_NOT) && !lines_equal(text, mended))
		*(change ?: PUSH(*made)) = (struct change){ mend->file, mended, MERGED_CLOSELY };
}

struct changes origin_merge(struct origin *origin, size_t step, struct changes changes)
{
	struct lines files = edits_files(origin->patches[step].edits);
	const char *name = origin_name(origin, step);
	struct changes made = {};

	FOR_EACH(file, files) {
		const char *own = rules_rewrite_line(origin->apis.rules, *file);
		const struct mend *mend = apis_mend(&origin->apis, name, own);
		/* Two files of the base may be one in the source. */
		struct change *change = changes_find(made, own);
		enum merged how;

		if (!change) {
			change = PUSH(made);
			*change = (struct change){ own, source_text(origin->source, changes, own),
						   MERGED_ALREADY };
		}
		if (change->how == MERGED_NOT)
			continue;
		how = merge_file(origin, step, *file, &change->text,
				 mend ? mend->winner : NOBODY_WINS);
		change->how = how > change->how ? how : change->how;
	}
	FOR_EACH(mend, origin->apis.mends) {
		if (!strcmp(mend->patch, name))
			apply_mend(origin, mend, changes, &made);
	}
	return made;
}

static struct lines stock_text(struct origin *origin, const char *file)
{
	return tree_text(&origin->tree, file, zalloc(origin->plan.steps.nr * sizeof(bool)));
}

/* The lines around the edit. */
static struct lines context_of(const struct edit *edit)
{
	size_t far = edit->before.nr > CONTEXT ? edit->before.nr - CONTEXT : 0;
	struct lines context = lines_slice(edit->before, far, edit->before.nr);

	lines_append(&context, lines_slice(edit->after, 0, CONTEXT));
	return context;
}

/* Those of the lines that the base has in that file and @other has not, in the source's words. */
static struct lines only_in(struct origin *origin, struct origin *other, const char *file,
			    struct lines lines)
{
	struct lines stock = stock_text(origin, file), only = {};
	struct lines others = stock_text(other, rules_rewrite_line(other->from_newer, file));

	others = rules_rewrite(origin->from_newer, others);
	FOR_EACH(line, lines) {
		if (is_telling(*line) && lines_have(stock, *line) &&
		    !lines_have(others, rules_rewrite_line(other->from_newer, *line)))
			*PUSH(only) = *line;
	}
	return rules_rewrite(origin->apis.rules, only);
}

/* The lines that the patch replaces tell that, or else those around its edits. */
bool origin_is_unlike(struct origin *origin, size_t step, struct origin *other)
{
	size_t like = 0, unlike = 0;

	if (!fetch(origin) || !fetch(other))
		return false;
	for (int around = 0; around < 2 && !like && !unlike; around++) {
		FOR_EACH(edit, origin->patches[step].edits) {
			struct lines own = own_text(origin, (struct changes){}, edit->file);
			struct lines telling = only_in(origin, other, edit->file,
						       around ? context_of(edit) : edit->removed);

			own = rules_rewrite(origin->from_newer, own);
			FOR_EACH(line, telling)
				++*(lines_have(own, *line) ? &like : &unlike);
		}
	}
	return unlike && unlike >= like;
}
