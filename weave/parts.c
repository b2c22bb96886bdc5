// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>
#include "parts.h"
#include "patch.h"

#define INCLUDES "#include"
#define REST "the rest"

/* For each line, the name of the part that could end with it, or "". */
static struct lines ends_of(struct lines text)
{
	const char *function = NULL;
	struct lines ends = {};
	size_t includes = 0;
	bool at_top = true;

	for (size_t i = 0; i < text.nr; i++) {
		const char *line = text.at[i], *heading = heading_above(text, i + 1);

		if (!strcmp(line, "{") && heading && strchr(heading, '('))
			function = defined_by(heading);
		at_top &= !function;
		if (at_top && starts_with(line, INCLUDES))
			includes = i;
		*PUSH(ends) = function && !strcmp(line, "}") ? function : "";
		if (*line == '}')
			function = NULL;
	}
	if (includes)
		ends.at[includes] = INCLUDES;
	return ends;
}

static bool is_once_in_each(const struct lines *ends, size_t nr, const char *name)
{
	for (size_t i = 0; i < nr; i++) {
		size_t count = 0;

		FOR_EACH(end, ends[i])
			count += !strcmp(*end, name);
		if (count != 1)
			return false;
	}
	return true;
}

void parts_cut(const struct lines *texts, struct parts *parts, size_t nr)
{
	struct lines *ends = zalloc(nr * sizeof(*ends));

	for (size_t i = 0; i < nr; i++)
		ends[i] = ends_of(texts[i]);
	for (size_t i = 0; i < nr; i++) {
		size_t start = 0;

		parts[i] = (struct parts){};
		for (size_t line = 0; line < ends[i].nr; line++) {
			const char *name = ends[i].at[line];

			if (!*name || !is_once_in_each(ends, nr, name))
				continue;
			*PUSH(parts[i]) = (struct part){ name, lines_slice(texts[i], start, line + 1) };
			start = line + 1;
		}
		*PUSH(parts[i]) = (struct part){ REST, lines_slice(texts[i], start, texts[i].nr) };
	}
}

struct lines parts_text(struct parts parts, const char *name)
{
	FOR_EACH(part, parts) {
		if (!strcmp(part->name, name))
			return part->text;
	}
	return (struct lines){};
}
