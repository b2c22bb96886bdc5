/* SPDX-License-Identifier: GPL-2.0-only */
/* Judging what perf printed. */
#ifndef REPLAY_SCORE_H
#define REPLAY_SCORE_H

#include "route.h"

enum view { VIEW_SCRIPT, VIEW_REPORT, VIEW_CALLCHAIN, NR_VIEWS };
enum verdict { RIGHT, WRONG, UNKNOWN, CORE_HOLE_NAMED, MODULE_HOLE_NAMED, HOLE_LEFT, NR_VERDICTS };

struct score {
	size_t count[NR_VERDICTS];
	size_t max_examples;	/* of each kind of miss */
	struct buffer examples;
};

enum verdict judge(const struct probes *probes, const struct probe *probe, const char *symbol,
		   const char *dso);
/* Score perf's @output, which is cut up. False if it does not hold each sample once. */
bool score_output(struct score *score, const struct stage *stage, const struct probes *probes,
		  enum view view, char *output);

#endif
