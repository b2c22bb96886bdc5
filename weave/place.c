// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>
#include <string.h>
#include "place.h"

/* How well an edit fits at one line. */
struct fit {
	long at;
	/* The lines of context that match, counted outwards until one does not. */
	size_t lines;
	bool whole, both_sides, in_function;
};

static bool is_in_function(const struct edit *edit, struct lines text, size_t at)
{
	struct lines below = edit->removed.nr ? edit->removed : edit->after;
	const char *heading;

	/* Outside a function, the heading is only the last declaration, whichever that is. */
	if (!edit->heading || !((edit->before.nr && *edit->before.at[edit->before.nr - 1] == '\t') ||
				(below.nr && *below.at[0] == '\t')))
		return true;
	heading = heading_above(text, at) ?: "";
	/* diff cuts a heading short, even within the name. */
	return starts_with(heading, edit->heading) ||
	       (strchr(edit->heading, '(') && !strcmp(defined_by(edit->heading), defined_by(heading)));
}

static bool fits(const struct edit *edit, struct lines text, size_t at, enum evidence need,
		 struct fit *fit)
{
	size_t end = at + edit->removed.nr, up = 0, down = 0, telling = 0;

	for (size_t i = 0; i < edit->removed.nr; i++) {
		if (strcmp(edit->removed.at[i], text.at[at + i]))
			return false;
	}
	while (up < edit->before.nr && up < at &&
	       !strcmp(edit->before.at[edit->before.nr - 1 - up], text.at[at - 1 - up]))
		up++;
	while (down < edit->after.nr && end + down < text.nr &&
	       !strcmp(edit->after.at[down], text.at[end + down]))
		down++;
	if (at - up == end + down && text.nr)
		return false;

	for (size_t i = at - up; i < end + down; i++)
		telling += is_telling(text.at[i]);
	*fit = (struct fit){
		.at = at,
		.lines = up + down,
		.whole = up == edit->before.nr && down == edit->after.nr,
		.both_sides = (up || (!at && !edit->before.nr)) &&
			      (down || (end == text.nr && !edit->after.nr)),
	};
	if (need != ANY_CONTEXT && !(fit->both_sides ? telling || fit->whole :
				     need == ONE_SIDE && telling >= 2))
		return false;
	fit->in_function = is_in_function(edit, text, at);
	/* On its own base, a patch is taken as patch(1) takes it. */
	return fit->in_function || (fit->whole && edit->hint != NOWHERE);
}

/* Above 0 if @a is the better place, and 0 if nothing tells. */
static int compare_fits(const struct edit *edit, const struct fit *a, const struct fit *b)
{
	if (a->lines != b->lines || !a->whole || edit->hint == NOWHERE)
		return COMPARE(a->lines, b->lines);
	return COMPARE(a->at == edit->hint, b->at == edit->hint) ?:
	       COMPARE(a->in_function, b->in_function) ?:
	       COMPARE(labs(b->at - edit->hint), labs(a->at - edit->hint));
}

static struct fit best_fit(const struct edit *edit, struct lines text, enum evidence need)
{
	struct fit best = { .at = NOWHERE }, fit;
	size_t candidates = 0;
	bool tied = false;

	for (size_t at = 0; at + edit->removed.nr <= text.nr; at++) {
		int order;

		if (!fits(edit, text, at, need, &fit))
			continue;
		order = candidates++ ? compare_fits(edit, &fit, &best) : 1;
		if (order > 0)
			best = fit;
		if (order >= 0)
			tied = !order;
	}
	if (tied || (need == ONE_SIDE && !best.both_sides && candidates > 1))
		return (struct fit){ .at = NOWHERE };
	return best;
}

long place(const struct edit *edit, struct lines text, enum evidence need)
{
	return best_fit(edit, text, need).at;
}

bool has_edits(struct edits edits, struct lines text)
{
	size_t forwards = 0, backwards = 0;
	bool applies = true;

	FOR_EACH(edit, edits) {
		struct edit reverse = *edit;
		struct fit fit;

		reverse.added = edit->removed;
		reverse.removed = edit->added;
		fit = best_fit(&reverse, text, BOTH_SIDES);
		if (fit.at == NOWHERE)
			return false;
		backwards += fit.lines;
		fit = best_fit(edit, text, BOTH_SIDES);
		forwards += fit.lines;
		applies &= fit.at != NOWHERE;
	}
	return !applies || backwards > forwards;
}

struct edits place_all(struct edits *edits, struct lines text, enum evidence need)
{
	struct edits placed = {}, rejects = {};

	FOR_EACH(edit, *edits) {
		long at = place(edit, text, need), end = at + edit->removed.nr;
		size_t i = 0;

		while (i < placed.nr && placed.at[i].hint + (long)placed.at[i].removed.nr <= at)
			i++;
		if (at == NOWHERE || (i < placed.nr && placed.at[i].hint < end)) {
			*PUSH(rejects) = *edit;
			continue;
		}
		PUSH(placed);
		memmove(placed.at + i + 1, placed.at + i, (placed.nr - 1 - i) * sizeof(*edit));
		placed.at[i] = *edit;
		placed.at[i].hint = at;
	}
	*edits = placed;
	return rejects;
}

struct lines with_edits(struct lines text, struct edits edits)
{
	struct lines result = {};
	size_t done = 0;

	FOR_EACH(edit, edits) {
		lines_append(&result, lines_slice(text, done, edit->hint));
		lines_append(&result, edit->added);
		done = edit->hint + edit->removed.nr;
	}
	lines_append(&result, lines_slice(text, done, text.nr));
	return result;
}
