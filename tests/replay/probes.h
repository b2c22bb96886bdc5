/* SPDX-License-Identifier: GPL-2.0-only */
/* The addresses to sample, and the right answers, from ELF tables and the kernel alone. */
#ifndef REPLAY_PROBES_H
#define REPLAY_PROBES_H

#include "layout.h"

/* A symbol at its address in memory. */
struct point {
	u64 start, end;
	const char *name, *owner;
	bool is_function;
	/* What follows it is not probed as a hole. */
	bool is_open;
};

enum probe_kind { PROBE_FUNCTION, PROBE_HOLE, PROBE_WANT };

struct probe {
	enum probe_kind kind;
	u64 addr;
	const struct point *function;	/* around @addr, or before the hole */
	const struct point *outermost;	/* the first of the symbols that overlap it */
	const struct record *want;
};

struct probes {
	struct probe *at;
	size_t nr, room;
	VEC(struct point) points;
};

/* Probe every module and BPF function, and every @stride-th one of the core. */
void probes_make(struct probes *probes, const struct layout *layout, size_t stride);
void probes_free(struct probes *probes);
bool probe_in_core(const struct probe *probe);
/* Is @name right for a function probe? */
bool probe_accepts(const struct probes *probes, const struct probe *probe, const char *name);

#endif
