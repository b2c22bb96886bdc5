// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>
#include "choose.h"

#define RESOLVED "your resolution"

/* The source has it, or a later patch that needs it and may have rewritten its lines. */
static bool is_built_upon(struct origin *origin, size_t step)
{
	struct lines names = {};

	*PUSH(names) = origin_name(origin, step);
	while (++step < origin->plan.steps.nr) {
		struct lines needs = origin_needs(origin, step);

		FOR_EACH(need, needs) {
			if (!lines_have(names, *need))
				continue;
			if (origin_is_contained(origin, step))
				return true;
			*PUSH(names) = origin_name(origin, step);
			break;
		}
	}
	return false;
}

/* The form that the user has made of it in a work tree. It has no origin if there is none. */
static struct form resolved_form(const struct choice *choice, struct forms forms)
{
	const char *folder = format("resolved/%s", choice->name);
	struct lines base = lines_read_if_there(format("%s/base", folder));
	struct lines files = lines_read_if_there(format("%s/files", folder));
	struct form form = {};

	FOR_EACH(each, forms) {
		if (base.nr && (!form.origin || !strcmp(base.at[0], each->origin->base)))
			form = (struct form){ each->origin, each->step, RESOLVED, {}, {} };
	}
	for (size_t i = 0; form.origin && i < files.nr; i++) {
		struct change *change = PUSH(form.changes);

		change->file = files.at[i];
		change->text = source_text(form.origin->source, choice->before, change->file);
		change->how = merge(&change->text,
				    lines_read_if_there(format("%s/before/%s", folder, change->file)),
				    lines_read_if_there(format("%s/after/%s", folder, change->file)),
				    NOBODY_WINS);
	}
	return form;
}

/* The lower, the closer it is to one that fits. */
static size_t distance(const struct form *form)
{
	size_t conflicts = 0;

	FOR_EACH(change, form->changes) {
		conflicts += change->how == MERGED_NOT;
		FOR_EACH(line, change->text)
			conflicts += starts_with(*line, "<<<<<<< ");
	}
	return 1000 * conflicts + 4 * form->errors.nr + changes_how(form->changes);
}

static bool fits(const struct form *form)
{
	return form->origin && changes_how(form->changes) != MERGED_NOT && !form->errors.nr;
}

/* Compile it, and keep it if it is the best so far. */
static void consider(struct choice *choice, struct form *form)
{
	enum merged how = changes_how(form->changes);

	if (strcmp(form->from, RESOLVED) && origin_trap(form->origin, form->step))
		*PUSH(form->errors) = origin_trap(form->origin, form->step);
	else if (how != MERGED_NOT && how != MERGED_ALREADY &&
		 strcmp(form->from, choice->compiled ?: ""))
		form->errors = source_check(form->origin->source, choice->before, form->changes);
	if (!choice->form.origin || distance(form) < distance(&choice->form))
		choice->form = *form;
}

static bool is_at_fault(const struct form *form, const struct change *change)
{
	FOR_EACH(error, form->errors) {
		if (starts_with(*error, format("%s:", change->file)))
			return true;
	}
	return change->how == MERGED_NOT;
}

/* A source between two bases may have one file of each. */
static void consider_mixed(struct choice *choice, struct form form, const struct form *other)
{
	if (origin_trap(form.origin, form.step) || origin_trap(other->origin, other->step))
		return;
	form.changes = changes_with(form.changes, (struct changes){});
	form.from = format("%s and %s", form.from, other->origin->base);
	for (bool mixed = true; mixed && !fits(&choice->form);) {
		mixed = false;
		FOR_EACH(change, form.changes) {
			const struct change *own = changes_find(other->changes, change->file);

			if (own && own->how != MERGED_NOT && own->text.at != change->text.at &&
			    is_at_fault(&form, change)) {
				*change = *own;
				mixed = true;
			}
		}
		if (mixed) {
			struct form tried = form;

			tried.changes = changes_with(form.changes, (struct changes){});
			consider(choice, &tried);
			form.errors = tried.errors;
		}
	}
}

static bool fits_cleanly(const struct form *form)
{
	return fits(form) && changes_how(form->changes) != MERGED_CLOSELY;
}

static const char *why_it_fails(const struct form *form)
{
	if (form->errors.nr)
		return format("does not compile, in %s", form->errors.at[0]);
	FOR_EACH(change, form->changes) {
		const char *base = form->origin->base;

		if (change->how != MERGED_NOT)
			continue;
		if (!change->text.nr)
			return format("changes %s, which this source lacks", change->file);
		if (form->origin->fetched && !form->origin->tree.source)
			return format("does not fit %s, and no source of Linux %s could be had for a merge",
				      change->file, base);
		return format("conflicts in %s", change->file);
	}
	return NULL;
}

static enum outcome lacked(struct choice *choice, const char *why)
{
	choice->why = why;
	return LACKED;
}

static enum outcome outcome_of(struct choice *choice, struct forms forms)
{
	struct form resolved = resolved_form(choice, forms);
	const char *absent = "your perf does not have the fault that it fixes";

	if (resolved.origin) {
		consider(choice, &resolved);
		if (fits(&resolved) && !resolved.changes.nr)
			return lacked(choice, "your resolution changes nothing");
		if (changes_how(resolved.changes) != MERGED_NOT)
			return fits(&resolved) ? TAKEN : FAILED;
	}
	if (choice->absent && choice->without)
		return lacked(choice, absent);
	FOR_EACH(form, forms) {
		if (origin_is_contained(form->origin, form->step) ||
		    is_built_upon(form->origin, form->step))
			return HAD;
	}
	FOR_EACH(form, forms) {
		form->changes = origin_merge(form->origin, form->step, choice->before);
		consider(choice, form);
		if (fits_cleanly(form) || (fits(form) && apis_mend(&form->origin->apis, choice->name, NULL)))
			return TAKEN;
	}
	for (size_t i = 0; forms.nr == MOST_ORIGINS && i < forms.nr; i++)
		consider_mixed(choice, forms.at[i], &forms.at[!i]);

	FOR_EACH(form, forms) {
		if (!fits(&choice->form) && origin_is_mostly_contained(form->origin, form->step))
			return HAD;
	}
	if (!fits_cleanly(&choice->form) && !choice->needed && choice->without &&
	    origin_is_unlike(choice->form.origin, choice->form.step, choice->without))
		return lacked(choice, format("the code that it changes is like that of Linux %s, whose series has no such patch",
					     choice->without->base));
	if (fits(&choice->form))
		return TAKEN;
	return choice->absent ? lacked(choice, absent) : FAILED;
}

void choose(struct choice *choice, struct forms forms)
{
	choice->form = (struct form){};
	choice->outcome = outcome_of(choice, forms);
	if (!choice->form.origin)
		choice->form = forms.at[0];
	if (choice->outcome == TAKEN && changes_how(choice->form.changes) == MERGED_ALREADY)
		choice->outcome = HAD;
	if (choice->outcome == TAKEN && !strstr(choice->form.from, " and "))
		choice->compiled = choice->form.from;
	if (choice->outcome == FAILED)
		choice->why = format("from %s, %s", choice->form.from, why_it_fails(&choice->form));
}
