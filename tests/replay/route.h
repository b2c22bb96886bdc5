/* SPDX-License-Identifier: GPL-2.0-only */
/* The ways in which a kernel reaches perf, laid out as files in a folder. */
#ifndef REPLAY_ROUTE_H
#define REPLAY_ROUTE_H

#include "probes.h"

enum route_flag {
	KALLSYMS_OPTION	= 1 << 0,
	KALLSYMS_CACHED	= 1 << 1,
	OTHER_BOOT	= 1 << 2,
	KO_FILES	= 1 << 3,
	VMLINUX		= 1 << 4,
	KCORE		= 1 << 5,
	OLDER_MAPS	= 1 << 6,
	MODULES_FIRST	= 1 << 7,
	PIPE		= 1 << 8,
	SHUFFLED	= 1 << 9,
};

struct route {
	const char *name;
	unsigned int flags;
};

/* Ends with an entry without a name. */
extern const struct route routes[];

#define CALLCHAIN_DEPTH 32

struct stage {
	const char *folder;	/* perf's HOME, with perf.data in it */
	const struct layout *layout;
	const struct route *route;
	VEC(char *) options;	/* that perf needs for this route */
	VEC(const struct probe *) samples;	/* in the recording's order */
};

/* Why @layout cannot take @route, or NULL if it can. */
const char *route_obstacle(const struct route *route, const struct layout *layout);
/* Write all but the recording. */
void stage_files(struct stage *stage);
void stage_recording(struct stage *stage, const struct probes *probes, bool callchains);
/* Write a scenario's samples in place of probes. @layout is the stage's, and keeps its text. */
void stage_scenario(struct stage *stage, struct layout *layout, const char *path);
void stage_free(struct stage *stage);
/* The kallsyms that another boot of the same kernel could have. */
void print_other_boot(const struct layout *layout, FILE *out);
/* Where the recording says that a module's file is. Free it. */
char *stage_path(const struct stage *stage, const char *name);
const struct records *stage_maps(const struct stage *stage);

#endif
