/* SPDX-License-Identifier: GPL-2.0-only */
/* The addresses to sample in a user-space ELF file, and the right answers. */
#ifndef REPLAY_USER_PROBES_H
#define REPLAY_USER_PROBES_H

#include "score.h"
#include "user-file.h"

/* UNNAMED is code that perf's files have no name for. [unknown] is right there. */
enum user_kind { USER_FUNCTION, USER_PLT, USER_UNNAMED, NR_USER_KINDS };

struct user_probe {
	enum user_kind kind;
	u64 addr, offset;
	u64 start;			/* of the function, FDE or stub around it */
	bool in_stub;
	const char *name;		/* for messages, or NULL */
	u64 resolver;			/* of an IFUNC's stub, or 0 */
};

struct user_probes {
	struct user_probe *at;
	size_t nr, room;
	const struct user_file *file, *truth;
};

/* perf will be given @file, and with @with_truth also @truth. The caller frees @probes->at. */
void user_probes_make(struct user_probes *probes, const struct user_file *file,
		      const struct user_file *truth, bool with_truth);
enum verdict user_probe_judge(const struct user_probes *probes, const struct user_probe *probe,
			      const char *answer);

/* Versions and "@plt" do not count, nor does the dot of ppc64's entry points. */
bool same_name(const char *a, const char *b);

#endif
