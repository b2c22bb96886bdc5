/* SPDX-License-Identifier: GPL-2.0-only */
/* Two perfs on one input. Documentation/compare-stock.md describes the method. */
#ifndef REPLAY_COMPARE_H
#define REPLAY_COMPARE_H

#include "layout.h"
#include "trial.h"

#define UNNAMED "[unknown]"

enum side { STOCK, OURS, NR_SIDES };

struct compare_options {
	const char *perf[NR_SIDES];
	const char *kind, *rules, *folder;
	char **files;
	size_t nr_files;
	unsigned long seed, examples, timeout;
	bool limits, quick;
};

struct words {
	const char **at;
	size_t nr, room;
};

/* What perf script says of one address. */
struct place {
	u64 addr, offset;
	const char *name, *dso;
	bool has_offset, is_data;
};

/* What the truth makes of it, from the worst to the best. LOOSE is a label, or an outer function. */
enum grade { MISLEADING, NAMELESS, LOOSE, EXACT };

/* A recording, and the truth of its samples. */
struct subject {
	const char *file;
	void *truth;
	/* @sample counts from 0. It sets @right to the best answer, for a message. */
	enum grade (*grade)(void *truth, size_t sample, const struct place *place, const char **right);
	/* May that function be annotated alike by any perf? NULL if there is no code. */
	bool (*is_plain)(void *truth, const char *name);
	bool is_stale;		/* only another build is at hand, whose names are wrong on either side */

	struct words names;	/* that our perf script gave to each sample */
	struct words owners;	/* of those samples, as from owner_of() */
	const char *agreed;	/* a copy with the samples that both name alike, or NULL */
	struct words agreed_names;
	const char *function;	/* one of those, to annotate, or NULL */
};

struct elf_truth;

/* One input. Its folder is the current one, and HOME. */
struct input {
	const struct compare_options *options;
	const char *folder, *file;
	u64 random;
	struct words facts;	/* about the input, by which a rule is chosen */
	struct words flags;	/* that perf needs to read it */
	const char *fields;	/* for perf script */
	bool is_pipe;
	VEC(struct subject) subjects;
	const char *program;	/* for perf probe, or NULL */
	const struct elf_truth *program_truth;
	size_t commands, by_truth, by_rule, findings;
};

/* One command, and how it went on each side. */
struct check {
	struct words args;
	const char *input;
	struct words then;	/* a command of stock's, whose output counts too */
	struct trial trial[NR_SIDES];
	struct cost {
		u64 microseconds, kib;
	} cost[NR_SIDES];
};

/* compare.c. It returns an exit status. */
int compare(const struct compare_options *options);
/* Run a command that has effects, once on each side, and compare what it says. */
void compare_once(struct input *in, const char *line);
/* Nothing can be compared here. It ends the program. */
_Noreturn void compare_skip(const struct input *in, const char *reason);

/* compare-util.c */
/* Keep @memory until the program ends. */
void *hold(void *memory);
#define TEXT(...) ((char *)hold(format(__VA_ARGS__)))
/* Add each word of @line. */
void words_add(struct words *words, const char *line);
bool words_have(const struct words *words, const char *word);
void words_sort(struct words *words);
/* As a shell would read them. */
const char *words_quoted(const struct words *words);
const char *quoted(const char *word);
u64 draw(struct input *in, u64 choices);
/* One of the choices in "a|b|c". */
const char *draw_text(struct input *in, const char *choices);
/* Copy a recording, with its times, but without each sample for which @keep is false. */
void recording_filter(const char *from, const char *to, const bool *keep, size_t nr);

/* compare-run.c */
int meter(const char *path, char **argv);
void enter_folder(struct input *in);
/* Run a tool that makes the input. It must succeed. */
void run_tool(const struct input *in, const char *line);
/* Under @limit bytes of address space, if that is not 0. */
struct cost run_side(const struct input *in, const struct check *check, enum side side, u64 limit,
		     struct trial *trial);
void run_both(struct input *in, struct check *check);
/* The line of shell that runs one side of @check. */
const char *side_command(const struct input *in, const struct check *check, enum side side);
/* Without a @reproducer, it is the diff of the two sides. */
void finding(struct input *in, const struct check *check, const char *text, const char *reproducer);

/* compare-rules.c */
void rules_load(const char *path);
/* Each side's lines, behind "out: ", "err: " or "exit: ". @line may also be a "cost: ". */
bool rules_explain(const struct input *in, const char *command, const struct words lines[NR_SIDES],
		   enum side side, const char *line);

/* compare-text.c */
enum output { OUTPUT_JUDGED, OUTPUT_TEXT, OUTPUT_FUNCTIONS, OUTPUT_MODULES };
void compare_text(struct input *in, const struct check *check, enum output output);

/* compare-names.c */
void compare_names(struct input *in, const struct check *check, struct subject *subject);
/* @names are those of the samples. It returns whether stock's report has just those. */
bool compare_rows(struct input *in, const struct check *check, struct words *names);

/* compare-cost.c */
void compare_cost(struct input *in, const struct check *check);
void compare_limits(struct input *in, const struct check *check);

/* compare-truth.c. @truth is the file's unstripped twin or debug file, or NULL. */
struct elf_truth *elf_truth_open(const char *path, const char *truth, bool with_truth);
/* @place has the file's own address. */
enum grade elf_truth_grade(const struct elf_truth *truth, const struct place *place,
			   const char **right);
bool elf_truth_is_plain(const struct elf_truth *truth, const char *name);
/* Is @name a symbol or a stub of the file? */
bool elf_truth_has(const struct elf_truth *truth, const char *name);
/* The file's own address of the byte at @offset, or 0. */
u64 elf_truth_address(const struct elf_truth *truth, u64 offset);
/* Write a recording of about @samples in the file's code, and add it to @in. */
void elf_truth_stage(struct input *in, struct elf_truth *truth, size_t samples);

/* compare-source.c: write code.c and code.s. Each @edit adds a function before the others. */
void write_sources(u64 seed, unsigned int edits, bool will_be_stripped);

/* compare-user.c and compare-kernel.c: the kinds of input. */
bool can_be_sampled(const char *path);
void make_elf(struct input *in);
void make_build(struct input *in);
void make_live(struct input *in);
void make_kernel(struct input *in);
void make_history(struct input *in);
/* Up to @count core functions of the running kernel. None if it hides their addresses. */
struct words running_functions(struct input *in, size_t count);

#endif
