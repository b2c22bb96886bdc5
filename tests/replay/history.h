/* SPDX-License-Identifier: GPL-2.0-only */
/* A random life of one kernel around a recording. Documentation/history.md describes the model. */
#ifndef REPLAY_HISTORY_H
#define REPLAY_HISTORY_H

#include "recording.h"
#include "route.h"

#define PAGE 0x1000ULL
#define NR_MODULES 6
#define MAX_FUNCTIONS 32
#define MAX_PROGRAMS 8
#define CORE_FUNCTIONS 4
#define CORE_FUNCTION_SIZE 0x400ULL
/* The image starts with as many bytes that only its markers name. */
#define CORE_SIZE ((CORE_FUNCTIONS + 1) * CORE_FUNCTION_SIZE)

struct architecture {
	const char *name, *first_symbol;
	u64 machine, text, module_area, kaslr_step, alignment;
};

enum code_section { CODE_TEXT, CODE_UNLIKELY, CODE_INIT, CODE_EXIT, NR_CODE_SECTIONS };

struct function {
	const char *name;
	enum code_section section;
	u64 size, offset;	/* in its section */
	bool is_global;
};

/* One compilation of a module. */
struct build {
	const char *module, *id, *variable;
	unsigned int version;
	struct function functions[MAX_FUNCTIONS];
	size_t nr;
	enum code_section order[NR_CODE_SECTIONS];	/* in the file */
	u64 size[NR_CODE_SECTIONS];
	u64 start[NR_CODE_SECTIONS];	/* from the first byte of code */
	u64 got;			/* s390's GOT and PLT, which come before that byte */
	u64 code_pages, data_pages;	/* in bytes */
};

#define FOR_EACH_FUNCTION(f, build) \
	for (const struct function *f = (build)->functions; f < (build)->functions + (build)->nr; f++)

/* It is loaded if it has a @build. Its init code, at @init, is freed. */
struct module {
	const struct build *build;
	u64 base, data, init;
	bool lists_init, is_recorded;
	unsigned int serial;
};

/* It is loaded if it has a @name. @record counts from 1, and is 0 if its record was lost. */
struct bpf {
	const char *name;
	u64 start, size;
	bool is_trampoline;
	size_t record;
};

struct kernel {
	u64 text, module_area;
	struct module modules[NR_MODULES];
	struct bpf programs[MAX_PROGRAMS];
};

/* A line of kallsyms. The core has no @owner. */
struct listed {
	u64 addr;
	char type;
	const char *name, *owner;
	bool is_freed;
};

/* What the recording says of a module, and which of its files are there for the report. */
struct recorded {
	struct module module;
	u64 start, end;
	bool has_path, is_cached;
	const struct build *file;	/* at the recorded path */
};

/* A sample, with the truth. */
struct shot {
	u64 addr;
	const char *name;
	enum { IN_CORE, IN_MODULE, IN_BPF } place;
	bool is_recorded;	/* a record announced this very code */
	size_t record;		/* as in struct bpf */
	size_t nr_ksymbols;	/* that came before it */
};

struct history {
	u64 random;
	unsigned int serial;
	struct buffer story;
	struct layout layout;	/* owns the builds and every string */
	const struct architecture *arch;
	bool data_apart;	/* as from Linux 6.4 */
	bool has_release;	/* that tells so */

	struct kernel now;
	const struct build *installed[NR_MODULES];
	u64 last_base[NR_MODULES];

	struct recording recording;
	bool is_root, has_build_ids, trims_maps;
	u64 recorded_text;
	struct recorded recorded[NR_MODULES];
	struct records ksymbols;
	VEC(struct shot) shots;

	enum { NO_KALLSYMS, GIVEN, CACHED } kallsyms;
	bool has_kcore;
	struct kernel listed_kernel;	/* when kallsyms was read */
	VEC(struct listed) lines;
};

/* history-random.c */
u64 random_below(u64 *state, u64 choices);
u64 pick(struct history *h, u64 choices);
bool chance(struct history *h, unsigned int percent);
__printf(2, 3) void tell(struct history *h, const char *fmt, ...);
#define TEXT_OF(h, ...) layout_own(&(h)->layout, format(__VA_ARGS__))
const char *random_build_id(struct history *h);

/* history-build.c */
const struct build *build_first(struct history *h, const char *module);
const struct build *build_again(struct history *h, const struct build *old);
void build_write(const struct history *h, const struct build *build, const char *path);

static inline u64 function_start(const struct build *build, const struct function *f, u64 code)
{
	return code + build->start[f->section] + f->offset;
}

static inline u64 module_code(const struct module *module)
{
	return module->base + module->build->got;
}

/* As /proc/modules gives it. */
static inline u64 module_size(const struct module *module)
{
	return module->build->code_pages + module->build->data_pages;
}

/* history-kernel.c */
void kernel_boot(struct history *h);
/* At @wish, if that is not 0 and there is room. */
void kernel_load(struct history *h, size_t module, u64 wish);
void kernel_unload(struct history *h, size_t module);
void kernel_load_bpf(struct history *h, struct bpf *program);
void kernel_read_kallsyms(struct history *h);
const char *core_function(size_t index);

/* history-record.c */
void record_begin(struct history *h, const char *folder);
void record_bpf(struct history *h, struct bpf *program, enum record_kind kind, bool is_lost);
void record_samples(struct history *h, bool in_core);
char *recorded_path(const char *folder, const struct recorded *recorded);

/* history-play.c */
void history_play(struct history *h, u64 seed, const char *folder);
void history_free(struct history *h);

/* history-stage.c */
void history_stage(struct history *h, struct stage *stage);

/* history-evidence.c: what the files at hand say of one sample. */
struct evidence {
	const char *names[12];	/* that some source gives which nothing refutes */
	size_t nr;
	const char *best;	/* by the strongest source, if that needs no guess at a move */
	const char *source;	/* of @best */
	const char *proof;	/* why the evidence suffices for the true name, or NULL */
	const char *refuted;	/* why a source at hand is stale, or NULL */
	const char *variable;	/* of the map's module, which kallsyms gives no size, if it is near */
	bool trusts_kallsyms;	/* it has the map's module in place, and no .ko overrules it */
	bool is_blind;		/* nothing could show any name to be wrong */
};

struct evidence evidence_for(const struct history *h, const struct shot *shot);

/* history.c */
struct history_options {
	const char *stock, *perf, *keep;
	unsigned long seed, runs, examples, timeout;
	bool quick;	/* run @stock only where its answers could change the verdict */
};

/* Returns an exit status. */
int history_check(const struct history_options *options);

#endif
