/* SPDX-License-Identifier: GPL-2.0-only */
/* Judging what perf printed. */
#ifndef REPLAY_SCORE_H
#define REPLAY_SCORE_H

#include "route.h"

enum view { VIEW_SCRIPT, VIEW_REPORT, VIEW_CALLCHAIN, NR_VIEWS };
enum verdict { RIGHT, WRONG, UNKNOWN, CORE_HOLE_NAMED, MODULE_HOLE_NAMED, HOLE_LEFT, NR_VERDICTS };

struct score {
	size_t count[NR_VERDICTS];
	/* Of the probes that must be unknown as their module has moved: those that are, and the rest. */
	size_t moved, guessed;
	size_t max_examples;	/* of each kind of miss */
	struct buffer examples;
};

enum verdict judge(const struct probes *probes, const struct probe *probe, const char *symbol,
		   const char *dso);
/* Score perf's @output, which is cut up. False if it does not hold each sample once. */
bool score_output(struct score *score, const struct stage *stage, const struct probes *probes,
		  enum view view, char *output);
/* Is any probe wrong, or are the unknown ones not just those that must be? */
bool score_has_misses(const struct score *score);

#endif
