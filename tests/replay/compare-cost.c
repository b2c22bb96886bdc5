// SPDX-License-Identifier: GPL-2.0-only
/* Comparing CPU time, peak memory and the need of address space. */
#include <inttypes.h>
#include <string.h>
#include "compare.h"

#define KIB 1024ULL
#define MIB (1024 * KIB)
#define MAX_LIMIT (16384 * MIB)
/* Noise favours either side, so it does not put ours over the bar in so many pairs in a row. */
#define PAIRS 12
#define QUICK_PAIRS 5

/* Ours may take @percent of what stock takes, and @slack more. */
struct bar {
	u64 percent, slack;
};

static const struct bar time_bar = { 110, 5000 }, quick_time_bar = { 300, 250000 };
static const struct bar memory_bar = { 110, 2048 }, quick_memory_bar = { 150, 8192 };
static const struct bar space_bar = { 110, MIB / 2 }, quick_space_bar = { 150, 4 * MIB };

/* The rungs, in percent of what stock needs beyond its start. */
static const u64 rungs[] = { 25, 50, 75, 100, 125, 150, 200, 300, 500 };

static u64 allowed(const struct bar *bar, u64 stock)
{
	return stock * bar->percent / 100 + bar->slack;
}

static u64 least(u64 a, u64 b)
{
	return a < b ? a : b;
}

static bool is_explained(const struct input *in, const struct check *check, const char *line)
{
	return rules_explain(in, check->args.at[0], (struct words[NR_SIDES]){ 0 }, OURS, line);
}

void compare_cost(struct input *in, const struct check *check)
{
	const struct bar *time = in->options->quick ? &quick_time_bar : &time_bar;
	const struct bar *memory = in->options->quick ? &quick_memory_bar : &memory_bar;
	struct cost now[NR_SIDES] = { check->cost[STOCK], check->cost[OURS] };
	struct cost best[NR_SIDES] = { now[STOCK], now[OURS] };
	bool slower = !is_explained(in, check, "cost: time");
	bool larger = !is_explained(in, check, "cost: memory");
	const char *again;

	/* It is cheap to give up. */
	if (check->trial[STOCK].status != check->trial[OURS].status)
		return;
	for (unsigned int pair = 1; ; pair++) {
		slower &= now[OURS].microseconds > allowed(time, now[STOCK].microseconds);
		larger &= now[OURS].kib > allowed(memory, now[STOCK].kib);
		if (!slower && !larger)
			return;
		if (pair == (in->options->quick ? QUICK_PAIRS : PAIRS))
			break;
		for (unsigned int turn = 0; turn < NR_SIDES; turn++) {
			enum side side = (pair + turn) % NR_SIDES;
			struct trial trial;

			now[side] = run_side(in, check, side, 0, &trial);
			best[side].microseconds = least(best[side].microseconds, now[side].microseconds);
			best[side].kib = least(best[side].kib, now[side].kib);
			trial_free(&trial);
		}
	}
	again = TEXT("for side in %s %s; do command time -f '%%U+%%S s, %%M KiB' sh -c \"$side\" >/dev/null; done",
		     quoted(side_command(in, check, STOCK)), quoted(side_command(in, check, OURS)));
	if (slower)
		finding(in, check, TEXT("ours takes %.2f times stock's CPU time of %.0f ms",
					(double)best[OURS].microseconds / (double)best[STOCK].microseconds,
					(double)best[STOCK].microseconds / 1000), again);
	if (larger)
		finding(in, check, TEXT("ours takes %.2f times stock's peak memory of %" PRIu64 " KiB",
					(double)best[OURS].kib / (double)best[STOCK].kib, best[STOCK].kib), again);
}

static enum outcome outcome_under(const struct input *in, const struct check *check, enum side side,
				  u64 limit)
{
	enum outcome outcome;
	struct trial trial;

	run_side(in, check, side, limit, &trial);
	outcome = trial_judge(&trial, &check->trial[side]);
	trial_free(&trial);
	return outcome;
}

/* How much more than @start the command needs, to a 32nd. */
static u64 need(const struct input *in, const struct check *check, enum side side, u64 start)
{
	u64 low = 0, high = MIB;

	for (; outcome_under(in, check, side, start + high) != UNHARMED; high *= 4) {
		if (high > MAX_LIMIT)
			die("%s works under no limit on its address space; is it sanitized?",
			    in->options->perf[side]);
		low = high;
	}
	while (high - low > 64 * KIB && high - low > (start ? high / 32 : 0)) {
		u64 middle = (low + high) / 2;

		*(outcome_under(in, check, side, start + middle) == UNHARMED ? &high : &low) = middle;
	}
	return high;
}

/* What a perf needs to start at all depends on how it was built, and does not count. */
static u64 need_to_start(const struct input *in, enum side side)
{
	static struct check version;
	static u64 known[NR_SIDES];

	if (!version.args.nr)
		words_add(&version.args, "version");
	if (!known[side]) {
		run_side(in, &version, side, 0, &version.trial[side]);
		known[side] = need(in, &version, side, 0);
	}
	return known[side];
}

void compare_limits(struct input *in, const struct check *check)
{
	const struct bar *bar = in->options->quick ? &quick_space_bar : &space_bar;
	u64 needed;

	if (check->trial[STOCK].status || check->trial[OURS].status || is_explained(in, check, "cost: memory"))
		return;
	needed = need(in, check, STOCK, need_to_start(in, STOCK));
	for (size_t i = 0; i < ARRAY_SIZE(rungs); i++) {
		u64 room = needed * rungs[i] / 100;
		u64 limit[NR_SIDES] = {
			need_to_start(in, STOCK) + room, need_to_start(in, OURS) + allowed(bar, room),
		};
		enum outcome ours, stock;

		/* Below stock's need, which allocation fails depends on the machine's libraries. */
		if (in->options->quick && room < needed)
			continue;
		ours = outcome_under(in, check, OURS, limit[OURS]);
		if (ours == UNHARMED)
			continue;
		stock = outcome_under(in, check, STOCK, limit[STOCK]);
		if (stock >= CRASH || (stock == CLEAR_MESSAGE && ours == CLEAR_MESSAGE))
			continue;
		finding(in, check, TEXT("stock %s under ulimit -v %llu, and ours %s under %llu",
					stock == UNHARMED ? "is whole" : "names the cause", limit[STOCK] / KIB,
					ours == CLEAR_MESSAGE ? "runs out of memory" : "goes wrong",
					limit[OURS] / KIB),
			TEXT("diff <(ulimit -v %llu; %s 2>&1; echo $?) <(ulimit -v %llu; %s 2>&1; echo $?)",
			     limit[STOCK] / KIB, side_command(in, check, STOCK), limit[OURS] / KIB,
			     side_command(in, check, OURS)));
		return;
	}
}
