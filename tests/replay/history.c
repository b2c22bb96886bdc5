// SPDX-License-Identifier: GPL-2.0-only
/* Running two perfs on each history, and holding the second to the three properties. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "file.h"
#include "history.h"
#include "run.h"

#define NO_NAME "[unknown]"
/* perf keeps only 255 bytes of a module's path. */
#define MAX_FOLDER 200
/* Even a quick check asks stock perf this often, to see that it answers. */
#define STOCK_TRIALS 20

enum finding { IS_RIGHT, LEFT_UNKNOWN, EXCUSED, STOCK_LUCKY, MISNAMED, WORSE, UNPROVEN, NR_FINDINGS };

static const char *const breaches[NR_FINDINGS] = {
	[MISNAMED] = "wrong name", [WORSE] = "worse than stock", [UNPROVEN] = "not named",
};

struct answers {
	struct buffer output;
	const char **names;	/* one for each sample, or NULL after @trouble */
	char *trouble;
};

struct tally {
	size_t samples[NR_FINDINGS];
	size_t failed, troubled, stock_asked, stock_troubled;
};

static struct answers ask(const char *perf, const struct history *h, const struct stage *stage,
			  unsigned int seconds)
{
	struct answers a = { 0 };
	char *cursor, *line;
	size_t nr = 0;
	u64 addr;

	a.trouble = run_perf(perf, stage, VIEW_SCRIPT, seconds, &a.output);
	if (a.trouble)
		return a;
	a.names = (const char **)zalloc(h->shots.nr * sizeof(*a.names));
	cursor = a.output.data;
	while ((line = next_line(&cursor)) && nr < h->shots.nr && parse_hex(next_word(&line), &addr) &&
	       addr == h->shots.at[nr].addr && (a.names[nr] = next_word(&line)))
		nr++;
	if (line || nr < h->shots.nr)
		a.trouble = format("perf's output does not hold each of the %zu samples once",
				   h->shots.nr);
	return a;
}

static void answers_free(struct answers *a)
{
	free(a->output.data);
	free((void *)a->names);
	free(a->trouble);
}

static enum finding judge_name(const struct shot *shot, const struct evidence *e, const char *name,
			       const char *stock)
{
	bool is_named = strcmp(name, NO_NAME) != 0, is_excused = e->is_blind;
	bool stock_is_right = !strcmp(stock, shot->name);

	if (!strcmp(name, shot->name))
		return IS_RIGHT;
	for (size_t i = 0; i < e->nr; i++)
		is_excused |= !strcmp(name, e->names[i]);
	if (is_named && !is_excused)
		return MISNAMED;
	if (stock_is_right && e->best == shot->name)
		return WORSE;
	if (e->proof)
		return UNPROVEN;
	if (stock_is_right)
		return STOCK_LUCKY;
	return is_named ? EXCUSED : LEFT_UNKNOWN;
}

/* Would the history pass even beside a stock perf that is right everywhere? */
static bool beats_any_stock(const struct history *h, const struct answers *perf)
{
	for (size_t i = 0; !perf->trouble && i < h->shots.nr; i++) {
		const struct shot *shot = &h->shots.at[i];
		struct evidence e = evidence_for(h, shot);

		if (breaches[judge_name(shot, &e, perf->names[i], shot->name)])
			return false;
	}
	return !perf->trouble;
}

/* Prints the first sample of each breach, and returns whether there was one. */
static bool judge_history(const struct history *h, unsigned long seed, const struct answers *stock,
			  const struct answers *perf, struct tally *tally)
{
	bool seen[NR_FINDINGS] = { false }, failed = false;

	for (size_t i = 0; i < h->shots.nr; i++) {
		const struct shot *shot = &h->shots.at[i];
		const char *by_stock = stock->trouble || !stock->names ? "nothing" : stock->names[i];
		struct evidence e = evidence_for(h, shot);
		enum finding finding = judge_name(shot, &e, perf->names[i], by_stock);

		tally->samples[finding]++;
		if (!breaches[finding] || seen[finding])
			continue;
		failed = seen[finding] = true;
		printf("seed %lu: %s: sample %zu at %" PRIx64 " is %s; perf says %s, stock %s", seed,
		       breaches[finding], i + 1, shot->addr, shot->name, perf->names[i], by_stock);
		if (!shot->is_recorded)
			printf("; no record announced it");
		if (e.proof)
			printf("; %s", e.proof);
		else if (e.best)
			printf("; by %s it is %s", e.source, e.best);
		if (e.refuted)
			printf("; %s", e.refuted);
		putchar('\n');
	}
	return failed;
}

static void print_story(const struct history *h, const struct history_options *o,
			const struct stage *stage, unsigned long seed)
{
	fputs(h->story.data, stdout);
	if (o->keep)
		printf("# To see it: HOME=%s %s script -F ip,sym,dso -i %s/perf.data %s\n",
		       stage->folder, o->perf, stage->folder,
		       stage->options.nr ? stage->options.at[0] : "");
	else
		printf("# To keep it: perf-replay history --seed %lu --runs 1 --keep FOLDER %s %s\n",
		       seed, o->stock, o->perf);
}

static void check_seed(const struct history_options *o, unsigned long seed, struct tally *tally)
{
	char *folder = format("%s/%lu", o->keep ? o->keep : scratch_folder(), seed);
	struct stage stage = { .folder = folder, .route = routes };
	bool stock_first = !o->quick || tally->stock_asked < STOCK_TRIALS;
	struct answers stock = { 0 }, perf;
	struct history h;
	bool is_bad = true;

	if (strlen(folder) > MAX_FOLDER)
		die("%s: the path is too long for a module's; name another folder", folder);
	if (!access(folder, F_OK))
		die("%s is there already; name another folder", folder);
	history_play(&h, seed, folder);
	history_stage(&h, &stage);
	if (stock_first)
		stock = ask(o->stock, &h, &stage, o->timeout);
	perf = ask(o->perf, &h, &stage, o->timeout);
	if (!stock_first && !beats_any_stock(&h, &perf))
		stock = ask(o->stock, &h, &stage, o->timeout);
	tally->stock_asked += stock.trouble || stock.names;
	if (stock.trouble) {
		printf("# seed %lu: stock is right nowhere: %s\n", seed, stock.trouble);
		tally->stock_troubled++;
	}
	if (perf.trouble) {
		printf("seed %lu: %s\n", seed, perf.trouble);
		tally->troubled++;
	} else {
		is_bad = judge_history(&h, seed, &stock, &perf, tally);
		tally->failed += is_bad;
	}
	if (is_bad ? tally->failed + tally->troubled <= o->examples : o->keep && o->runs == 1)
		print_story(&h, o, &stage, seed);
	if (!o->keep)
		remove_tree(folder);
	answers_free(&stock);
	answers_free(&perf);
	stage_free(&stage);
	history_free(&h);
	free(folder);
}

int history_check(const struct history_options *o)
{
	struct tally t = { 0 };

	for (unsigned long i = 0; i < o->runs; i++)
		check_seed(o, o->seed + i, &t);
	if (o->quick)
		printf("# stock perf ran on %zu histories, and only there can its luck be counted\n",
		       t.stock_asked);
	printf("# samples in order: %zu right, %zu unknown, %zu wrong but excused, %zu where stock is right by luck\n",
	       t.samples[IS_RIGHT], t.samples[LEFT_UNKNOWN], t.samples[EXCUSED],
	       t.samples[STOCK_LUCKY]);
	printf("# samples in breach: %zu wrong names, %zu worse than stock, %zu not named\n",
	       t.samples[MISNAMED], t.samples[WORSE], t.samples[UNPROVEN]);
	printf("%zu of %lu histories fail\n", t.failed + t.troubled, o->runs);
	/* Beside a stock perf that never answers, nothing was compared. */
	if (t.troubled || t.stock_troubled == t.stock_asked)
		return EXIT_TROUBLE;
	return t.failed ? EXIT_MISSES : EXIT_SUCCESS;
}
