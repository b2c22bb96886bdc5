// SPDX-License-Identifier: GPL-2.0-only
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include "score.h"

#define NO_NAME "[unknown]"

struct answer {
	const char *symbol, *dso;
};

/* Is @name one of "a|b|c"? */
static bool among(const char *choices, const char *name)
{
	for (;; choices++) {
		size_t length = strcspn(choices, "|");

		if (length == strlen(name) && !strncmp(choices, name, length))
			return true;
		choices += length;
		if (!*choices)
			return false;
	}
}

static bool is_owner(const char *dso, const char *wanted)
{
	char *owner = owner_of(dso);
	bool same = among(wanted, owner);

	free(owner);
	return same;
}

enum verdict judge(const struct probes *probes, const struct probe *probe, const char *symbol,
		   const char *dso)
{
	bool named = strcmp(symbol, NO_NAME) != 0;
	const struct record *want = probe->want;

	if (probe->kind == PROBE_HOLE) {
		if (!named)
			return HOLE_LEFT;
		return probe_in_core(probe) ? CORE_HOLE_NAMED : MODULE_HOLE_NAMED;
	}
	if (probe->kind == PROBE_WANT) {
		if (!among(want->name, symbol))
			return named ? WRONG : UNKNOWN;
		return among(want->dso, "*") || among(want->dso, dso) || is_owner(dso, want->dso) ?
		       RIGHT : WRONG;
	}
	if (!named)
		return UNKNOWN;
	return probe_accepts(probes, probe, symbol) && is_owner(dso, probe->function->owner) ?
	       RIGHT : WRONG;
}

/* Is @probe in a module that kallsyms has elsewhere, with no file to show which build it was? */
static bool lacks_evidence(const struct stage *stage, const struct probe *probe)
{
	const char *owner = probe->kind == PROBE_WANT ? probe->want->dso : probe->function->owner;
	unsigned int flags = stage->route->flags;

	return flags & OTHER_BOOT && probe->kind != PROBE_HOLE && *owner == '[' &&
	       strcmp(owner, CORE) != 0 && !(flags & KO_FILES && layout_table(stage->layout, owner));
}

static void add_example(struct score *score, const char *label, size_t nth,
			const struct probe *probe, const struct answer *answer)
{
	const struct point *function = probe->function;
	char *truth, *line;

	if (!label || nth > score->max_examples)
		return;
	if (probe->kind == PROBE_WANT)
		truth = format("%s %s", probe->want->name, probe->want->dso);
	else
		truth = format("%s%s+0x%" PRIx64 "/0x%" PRIx64 " %s",
			       probe->kind == PROBE_HOLE ? "past " : "", function->name,
			       probe->addr - function->start, function->end - function->start,
			       function->owner);
	line = format("# %s: %" PRIx64 " is %s; perf says %s %s\n", label, probe->addr,
		      truth, answer->symbol, answer->dso);
	buffer_add(&score->examples, line, strlen(line));
	free(truth);
	free(line);
}

static void count(struct score *score, const struct stage *stage, const struct probes *probes,
		  const struct probe *probe, const struct answer *answer)
{
	static const char *const labels[NR_VERDICTS] = {
		[WRONG] = "wrong", [UNKNOWN] = "unknown", [MODULE_HOLE_NAMED] = "named hole",
	};
	enum verdict verdict = judge(probes, probe, answer->symbol, answer->dso);
	size_t nth = ++score->count[verdict];

	if (verdict != WRONG && lacks_evidence(stage, probe)) {
		if (verdict == UNKNOWN)
			score->moved++;
		else if (strcmp(answer->symbol, NO_NAME) != 0)
			add_example(score, "guessed", ++score->guessed, probe, answer);
	} else {
		add_example(score, labels[verdict], verdict == UNKNOWN ? nth - score->moved : nth,
			    probe, answer);
	}
}

bool score_has_misses(const struct score *score)
{
	return score->count[WRONG] || score->guessed || score->count[UNKNOWN] != score->moved;
}

/* "ADDRESS SYMBOL (DSO)". In a callchain the address is relative to the map. */
static bool parse_script(char *line, u64 *addr, struct answer *answer)
{
	char *open;

	if (!parse_hex(next_word(&line), addr))
		return false;
	line = trim(line);
	open = strstr(line, " (");
	if (!open || line[strlen(line) - 1] != ')')
		return false;
	line[strlen(line) - 1] = '\0';
	*open = '\0';
	*answer = (struct answer){ line, open + 2 };
	return true;
}

/* "SAMPLES;WEIGHT;DSO;[k] SYMBOL", where the weight is the sample's number. */
static bool parse_report(char *line, u64 *number, struct answer *answer)
{
	char *samples = strsep(&line, ";"), *weight = strsep(&line, ";"), *dso = strsep(&line, ";");

	if (!line || strcmp(trim(samples), "1") != 0 || !next_word(&line))
		return false;
	*number = strtoull(weight, NULL, 10);
	*answer = (struct answer){ trim(line), trim(dso) };
	if (*answer->symbol == '0')
		answer->symbol = NO_NAME;
	return true;
}

bool score_output(struct score *score, const struct stage *stage, const struct probes *probes,
		  enum view view, char *output)
{
	size_t nr = stage->samples.nr, seen = 0;
	struct answer *answers = zalloc(nr * sizeof(*answers));
	bool sound = true;
	char *line;

	while (sound && (line = next_line(&output))) {
		struct answer answer;
		u64 index = seen, value = 0;

		line = trim(line);
		if (!*line || *line == '#')
			continue;
		if (view == VIEW_REPORT) {
			sound = parse_report(line, &value, &answer);
			index = value - 1;
		} else {
			sound = parse_script(line, &value, &answer);
		}
		sound = sound && index < nr && !answers[index].symbol &&
			(view != VIEW_SCRIPT || value == stage->samples.at[index]->addr);
		if (sound)
			answers[index] = answer;
		seen++;
	}
	sound = sound && seen == nr;
	for (size_t i = 0; sound && i < nr; i++)
		count(score, stage, probes, stage->samples.at[i], &answers[i]);
	free(answers);
	return sound;
}
