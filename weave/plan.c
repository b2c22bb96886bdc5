// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>
#include <unistd.h>
#include "backport.h"
#include "plan.h"
#include "rules.h"

struct plan plan_read(const char *patches, const char *path)
{
	struct plan plan = { .patches = patches };
	struct lines text = lines_read(path);

	FOR_EACH(line, text) {
		struct lines words = lines_words(*line);

		if (words.nr)
			*PUSH(plan.steps) = (struct step){ words.at[0], lines_slice(words, 1, words.nr) };
	}
	return plan;
}

size_t plan_find(const struct plan *plan, const char *path)
{
	FOR_EACH(step, plan->steps) {
		if (!strcmp(step->path, path))
			return step - plan->steps.at;
	}
	die("%s is not in this base's series", path);
}

const char *plan_backport(const struct plan *plan, const struct step *step, size_t base)
{
	const char *name = basename(step->path);

	return format("%s/%s/%.*s.backport", plan->patches, step->bases.at[base],
		      (int)strcspn(name, "."), name);
}

/* A base ignores a need that its series lacks. */
static bool is_foreign_need(const struct plan *plan, const char *note)
{
	const char *file;

	if (!starts_with(note, "Needs: "))
		return false;
	file = format("%s.patch", note + strlen("Needs: "));
	FOR_EACH(step, plan->steps) {
		if (!strcmp(basename(step->path), file))
			return false;
	}
	return true;
}

struct patch plan_derive(const struct plan *plan, const struct step *step, bool whole)
{
	const char *stored = format("%s/%s", plan->patches, step->path);
	struct patch patch = patch_parse(stored, lines_read(stored));
	struct lines notes = {};

	for (size_t i = 0; i < step->bases.nr; i++) {
		const char *backport = plan_backport(plan, step, i);
		const char *rules = rules_path(plan->patches, step->bases.at[i]);

		patch.edits = rules_rewrite_edits(rules_read(rules), patch.edits);
		if ((whole || i + 1 < step->bases.nr) && !access(backport, F_OK))
			backport_apply(backport, &patch);
	}
	FOR_EACH(note, patch.notes) {
		if (!step->bases.nr || !is_foreign_need(plan, *note))
			*PUSH(notes) = *note;
	}
	patch.notes = notes;
	patch.path = step->path;
	return patch;
}
