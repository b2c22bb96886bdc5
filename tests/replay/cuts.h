/* SPDX-License-Identifier: GPL-2.0-only */
/* Cutting small recordings at every byte. Documentation/damage.md describes it. */
#ifndef REPLAY_CUTS_H
#define REPLAY_CUTS_H

#include "util.h"

/* A directory has a file with the header, and this many with samples. */
#define CUT_DATA_FILES 2

struct cut_form {
	const char *name;
	bool pipe, compressed, unfinished, directory;
	size_t victim;		/* the file that is cut: 0 has the header */
};

struct cut_recording {
	struct buffer files[1 + CUT_DATA_FILES];
};

/* What is left in a recording, by our own reading. */
struct cut_remains {
	u64 samples;		/* a bit for each whole one */
	bool noticeable;	/* its bytes show that something is missing */
};

/* Fields of a file's header. */
enum { DATA_OFFSET_AT = 40, DATA_SIZE_AT = 48, FEATURES_AT = 72 };

/* Sample N is at this address plus N. */
#define CUT_FIRST_IP 0x400000

struct cut_recording cut_make(const struct cut_form *form);
struct cut_remains cut_read(const struct cut_form *form, const struct cut_recording *recording);

/*
 * Run each of @perfs, a list that ends with NULL, on one seeded cut in every @stride bytes,
 * and print a table. Returns an exit status, which judges the last of them.
 */
int cuts_sweep(char **perfs, size_t stride, unsigned int seed, size_t examples,
	       unsigned int seconds);

#endif
