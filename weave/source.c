// SPDX-License-Identifier: GPL-2.0-only
#include <glob.h>
#include <string.h>
#include <unistd.h>
#include "command.h"
#include "file.h"
#include "source.h"

struct change *changes_find(struct changes changes, const char *file)
{
	FOR_EACH(change, changes) {
		if (!strcmp(change->file, file))
			return change;
	}
	return NULL;
}

struct changes changes_with(struct changes changes, struct changes more)
{
	struct changes all = {};

	FOR_EACH(change, changes)
		*PUSH(all) = *change;
	FOR_EACH(change, more)
		*(changes_find(all, change->file) ?: PUSH(all)) = *change;
	return all;
}

enum merged changes_how(struct changes changes)
{
	enum merged how = MERGED_ALREADY;

	FOR_EACH(change, changes)
		how = change->how > how ? change->how : how;
	return how;
}

void changes_write(struct changes changes, const char *folder)
{
	FOR_EACH(change, changes)
		lines_write(format("%s/%s", folder, change->file), change->text);
}

struct lines source_text(struct source *source, struct changes changes, const char *file)
{
	struct change *change = changes_find(changes, file) ?: changes_find(source->originals, file);

	if (!change) {
		change = PUSH(source->originals);
		change->file = file;
		change->text = lines_read_if_there(format("%s/%s", source->folder, file));
	}
	return change->text;
}

bool source_mentions(struct source *source, const char *pattern, const char *text)
{
	bool found = false;
	char *start = get_current_dir_name();
	glob_t paths = {};

	/* The folder's own name is no pattern. */
	if (!start || chdir(source->folder))
		die("cannot read %s", source->folder);
	glob(format("tools/perf/%s", pattern), GLOB_BRACE, NULL, &paths);
	if (chdir(start))
		die("cannot return to %s", start);
	for (size_t i = 0; !found && i < paths.gl_pathc; i++) {
		struct lines lines = source_text(source, (struct changes){},
						 format("%s", paths.gl_pathv[i]));

		FOR_EACH(line, lines) {
			const char *at = strstr(*line, text);

			found |= at && (at == *line || !strchr(NAME_LETTERS, at[-1]));
		}
	}
	globfree(&paths);
	return found;
}

/* Run that check on the copy, with just those changes. */
static struct lines compile(struct source *source, struct changes changes, struct lines check)
{
	struct changes files = changes_with(source->shown, changes);
	struct lines said;

	FOR_EACH(file, files) {
		const char *path = format("%s/%s", source->copy, file->file);

		file->text = source_text(source, changes, file->file);
		if (file->text.at == source_text(source, source->shown, file->file).at)
			continue;
		if (file->text.nr)
			lines_write(path, file->text);
		else
			unlink(path);
	}
	source->shown = changes;
	command_run(check, 0, &said);
	return said;
}

/* The functions that a header no longer declares as it did, and the fields that it has lost. */
static struct lines redeclared(struct lines old, struct lines new)
{
	struct lines names = {}, kept = {};

	FOR_EACH(line, new)
		*PUSH(kept) = defined_by(*line);
	FOR_EACH(line, old) {
		const char *name = defined_by(*line);

		if (!*name || name[strspn(name, NAME_LETTERS)] || lines_have(new, *line) ||
		    strchr("/*", (*line)[strspn(*line, " \t")]))
			continue;
		if (strchr(*line, '(') ? **line != '\t' : strchr(*line, ';') && !lines_have(kept, name))
			*PUSH(names) = name;
	}
	return names;
}

struct lines source_check(struct source *source, struct changes changes, struct changes more)
{
	struct lines check = WORDS(source->checker), names = {}, after, before, news = {};

	FOR_EACH(change, more) {
		if (change->how == MERGED_ALREADY)
			continue;
		*PUSH(check) = change->file;
		if (source->thorough && !strcmp(strrchr(change->file, '.') ?: "", ".h"))
			lines_append(&names, redeclared(source_text(source, changes, change->file),
							change->text));
	}
	*PUSH(check) = "--";
	lines_append(&check, names);
	after = compile(source, changes_with(changes, more), check);
	before = after.nr ? compile(source, changes, check) : after;
	FOR_EACH(line, after) {
		if (!lines_have(before, *line))
			*PUSH(news) = *line;
	}
	return news;
}
