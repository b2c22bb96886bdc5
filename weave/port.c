// SPDX-License-Identifier: GPL-2.0-only
#include "command.h"
#include "file.h"
#include "port.h"
#include "request.h"

static void reach(struct porter *porter, struct item *item)
{
	struct lines needs;

	if (item->reached)
		return;
	item->reached = true;
	if (item->choice.outcome == HAD)
		return;
	needs = origin_needs(item->choice.form.origin, item->choice.form.step);
	FOR_EACH(need, needs)
		reach(porter, item_named(porter, *need));
}

/* Mark what that group needs, or all that are not refused if it is NULL. */
static void reach_groups(struct porter *porter, const struct group *only)
{
	struct lines lacked = {};

	FOR_EACH(item, porter->items)
		item->reached = false;
	FOR_EACH(group, porter->groups) {
		if (only ? group != only : group->refused)
			continue;
		FOR_EACH(name, group->names) {
			struct item *item = item_named(porter, *name);

			if (item && item->choice.outcome == LACKED)
				*PUSH(lacked) = *name;
			else if (item)
				reach(porter, item);
		}
	}
	/* What such a patch needs is wanted only for the sake of others that build on it. */
	FOR_EACH(name, lacked)
		item_named(porter, *name)->reached = true;
}

static void want(struct porter *porter, struct item *item)
{
	struct lines needs = origin_needs(item->choice.form.origin, item->choice.form.step);

	if (item->wanted)
		return;
	item->wanted = porter->grown = true;
	FOR_EACH(need, needs)
		want(porter, item_named(porter, *need));
}

/*
 * Its forms whose needs have not failed. First is one whose edits all have a place, then one that
 * patches/apis mends, and then the one with fewer edits that lack a place.
 */
static struct forms forms_of(struct porter *porter, struct item *item, struct changes changes)
{
	struct forms forms = {};
	size_t misfits = 0;

	for (struct origin *origin = porter->origins; origin < porter->origins + porter->nr_origins; origin++) {
		size_t step = origin_step(origin, item->choice.name), own;
		struct lines needs = step == NO_STEP ? (struct lines){} : origin_needs(origin, step);
		bool met = step != NO_STEP;

		FOR_EACH(name, needs) {
			struct item *need = item_named(porter, *name);

			item->cause = item->cause ?: need->wanted ? need->cause : NULL;
			met &= need->wanted ? !need->cause : porter->growing;
		}
		if (!met)
			continue;
		*PUSH(forms) = (struct form){ origin, step, format("the series for %s", origin->base), {}, {} };
		own = origin_misfits(origin, step, changes);
		if (own && !apis_mend(&origin->apis, item->choice.name, NULL))
			own += SIZE_MAX / 2;
		if (forms.nr == MOST_ORIGINS && own < misfits) {
			struct form better = forms.at[1];

			forms.at[1] = forms.at[0];
			forms.at[0] = better;
		}
		misfits = own;
	}
	return forms;
}

/* In a later pass, with what it needs, the form that was taken or has failed may do better. */
static void want_needs(struct porter *porter, struct item *item, struct forms forms)
{
	FOR_EACH(form, forms) {
		struct lines needs = origin_needs(form->origin, form->step);

		if (item->choice.outcome != FAILED &&
		    (item->choice.outcome != TAKEN || form->origin != item->choice.form.origin))
			continue;
		FOR_EACH(need, needs)
			want(porter, item_named(porter, *need));
	}
}

static void try_item(struct porter *porter, struct item *item, struct changes *changes)
{
	struct choice *choice = &item->choice;
	struct forms forms;

	item->cause = NULL;
	if (choice->outcome == LACKED)
		return;
	forms = forms_of(porter, item, *changes);
	choice->before = *changes;
	choice->outcome = BLOCKED;
	if (!forms.nr)
		return;
	choose(choice, forms);
	item->cause = choice->outcome == FAILED ? item->cause ?: item : NULL;
	if (porter->growing)
		want_needs(porter, item, forms);
	if (choice->outcome == TAKEN)
		*changes = changes_with(*changes, choice->form.changes);
	for (size_t i = 0; i < porter->nr_origins; i++) {
		size_t step = origin_step(&porter->origins[i], choice->name);

		if (step != NO_STEP)
			porter->origins[i].taken[step] = choice->outcome == TAKEN || choice->outcome == HAD;
	}
}

/* Try each wanted patch, in the series' order. */
static void pass(struct porter *porter)
{
	porter->changes = (struct changes){};
	porter->grown = false;
	for (size_t i = 0; i < porter->nr_origins; i++)
		porter->origins[i].taken = zalloc(porter->origins[i].plan.steps.nr * sizeof(bool));
	FOR_EACH(item, porter->items) {
		if (item->wanted)
			try_item(porter, item, &porter->changes);
	}
}

static void refuse(struct group *group, const struct choice *cause)
{
	const char *folder = format("conflicts/%s", cause->name), *path = format("%s/patch", folder);
	const struct patch *patch = &cause->form.origin->patches[cause->form.step];
	FILE *out = file_create(path);

	group->refused = true;
	printf("refused\t%s\t%s\t%s\n", group->id, cause->name, cause->why);
	patch_print_header(out, patch);
	edits_print(out, patch->edits);
	file_close(out, path);
	lines_write(format("%s/base", folder), WORDS(cause->form.origin->base));
	changes_write(cause->before, format("%s/before", folder));
	changes_write(cause->form.changes, format("%s/after", folder));
}

/* Want just what the groups that are left need. It returns whether that is less than was tried. */
static bool shrink(struct porter *porter)
{
	bool less = false;

	FOR_EACH(group, porter->groups) {
		reach_groups(porter, group);
		FOR_EACH(item, porter->items) {
			if (!group->refused && item->reached && item->wanted && item->cause)
				refuse(group, &item->cause->choice);
		}
	}
	reach_groups(porter, NULL);
	FOR_EACH(item, porter->items) {
		less |= item->wanted && !item->reached && item->choice.outcome == TAKEN;
		item->wanted &= item->reached;
	}
	return less;
}

/* Each form was compiled only once, and perhaps beside patches that are gone by now. */
static void recheck(struct porter *porter)
{
	struct lines errors;

	porter->source.thorough = true;
	if (!source_check(&porter->source, (struct changes){}, porter->changes).nr)
		return;
	do {
		FOR_EACH(item, porter->items)
			item->choice.compiled = NULL;
		pass(porter);
	} while (shrink(porter));
	errors = source_check(&porter->source, (struct changes){}, porter->changes);
	if (errors.nr)
		die("these patches do not compile together, in %s. Export fewer of them",
		    errors.at[0]);
}

static void write_patch(struct porter *porter, const struct choice *choice)
{
	const char *path = format("ported/%s.patch", choice->name);
	FILE *out = file_create(path);

	printf("taken\t%s\t%s\t", choice->name, choice->form.from);
	patch_print_header(out, &choice->form.origin->patches[choice->form.step]);
	FOR_EACH(change, choice->form.changes) {
		struct lines old = source_text(&porter->source, choice->before, change->file), diff;

		command_run(WORDS("diff", "-up",
				  "--label", old.nr ? format("a/%s", change->file) : "/dev/null",
				  "--label", change->text.nr ? format("b/%s", change->file) : "/dev/null",
				  command_input("before", old), command_input("after", change->text)),
			    1, &diff);
		lines_print(out, "", diff);
		if (change->how == MERGED_CLOSELY)
			printf(" %s", change->file);
	}
	putchar('\n');
	file_close(out, path);
}

static void report(struct porter *porter)
{
	FOR_EACH(item, porter->items) {
		if (item->wanted && item->choice.outcome == TAKEN)
			write_patch(porter, &item->choice);
		else if (item->wanted && item->choice.outcome == HAD)
			printf("had\t%s\n", item->choice.name);
		else if (item->wanted && item->choice.outcome == LACKED)
			printf("lacked\t%s\t%s\n", item->choice.name, item->choice.why);
	}
	FOR_EACH(group, porter->groups) {
		if (group->refused)
			continue;
		reach_groups(porter, group);
		printf("kept\t%s\t", group->id);
		FOR_EACH(item, porter->items) {
			if (item->reached && item->wanted)
				printf(" %s", item->choice.name);
		}
		putchar('\n');
	}
	file_close(stdout, "the output");
}

/*
 * What a patch needs depends on the form that is taken, which is known only once it is tried. So
 * the wanted patches first grow until each form has its needs, and then shrink to those in use.
 */
int port(const char *patches, const char *request)
{
	static struct porter porter = { .growing = true };

	request_read(&porter, patches, request);
	reach_groups(&porter, NULL);
	FOR_EACH(item, porter.items)
		item->wanted = item->reached;
	do
		pass(&porter);
	while (porter.grown);
	porter.growing = false;
	while (shrink(&porter))
		pass(&porter);
	recheck(&porter);
	report(&porter);
	return 0;
}
