// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>
#include "request.h"

struct item *item_named(const struct porter *porter, const char *name)
{
	FOR_EACH(item, porter->items) {
		if (!strcmp(item->choice.name, name))
			return item;
	}
	return NULL;
}

static void add_origin(struct porter *porter, const char *patches, struct lines fields)
{
	struct origin *origin = &porter->origins[porter->nr_origins++];

	*origin = (struct origin){
		.base = fields.at[1],
		.older = fields.at[2],
		.source = &porter->source,
		.plan = plan_read(patches, format("%s.plan", fields.at[1])),
		.fetcher = fields.at[3],
	};
	origin->patches = zalloc(origin->plan.steps.nr * sizeof(*origin->patches));
	for (size_t i = 0; i < origin->plan.steps.nr; i++)
		origin->patches[i] = plan_derive(&origin->plan, &origin->plan.steps.at[i], true);
}

/* The newer base's patches take those of the older one's rules that the source needs. */
static void set_rules(struct porter *porter, const char *patches)
{
	for (size_t i = 0; i < porter->nr_origins; i++) {
		struct origin *origin = &porter->origins[i];

		apis_read(&origin->apis, format("%s/apis", patches), origin->source, origin->base);
		if (porter->nr_origins < MOST_ORIGINS || strcmp(porter->origins[!i].older, origin->base)) {
			apis_read(&origin->apis, rules_path(patches, origin->older), origin->source, origin->base);
		} else {
			origin->newer = &porter->origins[!i];
			origin->from_newer = rules_read(rules_path(patches, origin->base));
		}
	}
}

static void add_item(struct porter *porter, const char *name, const char *tested)
{
	struct choice choice = {
		.name = name,
		.absent = !strcmp(tested, "absent"),
		.needed = !strcmp(tested, "needed"),
	};

	for (size_t i = porter->nr_origins; i--;) {
		size_t step = origin_step(&porter->origins[i], name);

		if (step == NO_STEP)
			choice.without = &porter->origins[i];
		else
			choice.form = (struct form){ .origin = &porter->origins[i], .step = step };
	}
	if (choice.form.origin)
		PUSH(porter->items)->choice = choice;
}

void request_read(struct porter *porter, const char *patches, const char *path)
{
	struct lines text = lines_read(path);

	FOR_EACH(line, text) {
		char *rest = format("%s", *line);
		struct lines fields = {};

		do
			*PUSH(fields) = strsep(&rest, "\t");
		while (rest);
		if (fields.nr == 4 && !strcmp(fields.at[0], "source")) {
			porter->source = (struct source){
				.folder = fields.at[1], .copy = fields.at[2], .checker = fields.at[3],
			};
		} else if (fields.nr == 4 && !strcmp(fields.at[0], "base") &&
			   porter->nr_origins < MOST_ORIGINS) {
			add_origin(porter, patches, fields);
		} else if (fields.nr == 3 && !strcmp(fields.at[0], "patch")) {
			add_item(porter, fields.at[1], fields.at[2]);
		} else if (fields.nr == 3 && !strcmp(fields.at[0], "group")) {
			*PUSH(porter->groups) = (struct group){ fields.at[1], lines_words(fields.at[2]), false };
		} else {
			die("%s: \"%s\" is no request", path, *line);
		}
	}
	set_rules(porter, patches);
}
