// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include "elf-table.h"
#include "file.h"
#include "sweep.h"

#define LIMIT_STEPS 100
#define PAGE 0x1000ULL

static const char *const outcome_names[NR_OUTCOMES] = {
	"unharmed", "clear message", "crash", "hang", "wrong output", "false message", "no message",
};

struct site {
	const char *name;	/* for the injector */
	char *what;		/* for the reader */
	char *functions;	/* with @nth, for another build */
	size_t nth;
};

struct sweep {
	const struct command *command;
	const char *then;
	struct trial healthy;
	VEC(struct site) sites;
	const struct sweep *stock;
	size_t count[NR_OUTCOMES];
	/* Of the sites that do harm, those that do none on stock, do none once, or are not there. */
	size_t worse, lucky, unpaired;
};

/* Run the command, and add to its output what sweep->then prints. Returns false if that fails. */
static bool run(const struct sweep *sweep, struct trial *trial)
{
	struct command then = *sweep->command;
	struct trial reader = { 0 };

	trial_run(trial, sweep->command);
	if (!sweep->then || trial->status)
		return true;
	then.argv = (char *[]){ "sh", "-c", (char *)sweep->then, NULL };
	trial_run(&reader, &then);
	buffer_add(&trial->output, reader.output.data, reader.output.size);
	trial_free(&reader);
	return !reader.status;
}

static enum outcome run_and_judge(const struct sweep *sweep, struct trial *trial)
{
	bool readable = run(sweep, trial);
	enum outcome outcome = readable ? trial_judge(trial, &sweep->healthy) : WRONG_OUTPUT;
	const char *errors = trial->errors.data, *command = sweep->command->argv[1];

	/* flex has its own words for it, and ends the program at once. */
	if (outcome == FALSE_MESSAGE && strstr(errors, "out of dynamic memory"))
		return CLEAR_MESSAGE;
	/* perf record returns its workload's status, so it can only warn. */
	if (outcome == WRONG_OUTPUT && readable && command && !strcmp(command, "record") &&
	    trial_names_memory(trial, &sweep->healthy))
		return CLEAR_MESSAGE;
	return outcome;
}

static void run_healthy(struct sweep *sweep)
{
	struct trial again = { 0 };

	if (!run(sweep, &sweep->healthy))
		die("the command of --then fails");
	if (sweep->healthy.status)
		die("the command fails with all the memory it wants: %s", sweep->healthy.errors.data);
	if (run_and_judge(sweep, &again) != UNHARMED)
		die("the command's output differs from run to run");
	trial_free(&again);
}

static void print_site(const char *verdict, const char *what, const struct sweep *sweep,
		       const struct trial *trial)
{
	char *errors = trial->errors.data;

	/* Leave out the first lines, as far as a healthy run prints them too. */
	for (char *c = errors, *usual = sweep->healthy.errors.data; *c && *c == *usual++;) {
		if (*c++ == '\n')
			errors = c;
	}
	for (char *c = errors; (c = strchr(c, '\n'));)
		*c = ' ';
	printf("%s\t%s\t%.160s\n", verdict, what, errors);
}

static void count(struct sweep *sweep, enum outcome outcome, const struct trial *trial,
		  const char *what)
{
	sweep->count[outcome]++;
	if (outcome >= CRASH)
		print_site(outcome_names[outcome], what, sweep, trial);
}

static void sweep_free(struct sweep *sweep)
{
	FOR_EACH(site, sweep->sites) {
		free(site->what);
		free(site->functions);
	}
	free(sweep->sites.at);
	trial_free(&sweep->healthy);
}

static int conclude(struct sweep *sweep, const char *unit)
{
	size_t all = 0, bad = sweep->worse;

	for (enum outcome outcome = 0; outcome < NR_OUTCOMES; outcome++) {
		all += sweep->count[outcome];
		bad += outcome >= CRASH ? sweep->count[outcome] : 0;
	}
	if (!all)
		die("no allocation could be failed; is the program linked statically?");
	printf("# %zu %s", all, unit);
	for (enum outcome outcome = 0; outcome < NR_OUTCOMES; outcome++)
		printf("%s %zu %s", outcome ? "," : ":", sweep->count[outcome], outcome_names[outcome]);
	if (sweep->stock)
		printf(", %zu where stock is whole, %zu where it is by luck, %zu that it lacks",
		       sweep->worse, sweep->lucky, sweep->unpaired);
	putchar('\n');
	sweep_free(sweep);
	return bad ? EXIT_MISSES : EXIT_SUCCESS;
}

/* Beside this program in a checkout, under libexec when installed. */
static char *find_injector(void)
{
	static const char *const places[] = { ".", "../libexec/perf-extents" };
	char *self = realpath("/proc/self/exe", NULL);

	for (size_t i = 0; self && i < ARRAY_SIZE(places); i++) {
		char *path = format("%.*s/%s/fail-alloc.so", (int)(strrchr(self, '/') - self), self,
				    places[i]);
		int fd = open(path, O_RDONLY);

		free(path);
		if (fd >= 0) {
			free(self);
			/* LD_PRELOAD cannot hold a path with a space or a colon. */
			return format("/proc/self/fd/%d", fd);
		}
	}
	die("fail-alloc.so is missing from this installation");
}

/* @site with the program's functions in place of its offsets, where it has symbols. */
static char *describe(const char *site, const struct elf_table *program)
{
	char *copy = format("%s", site), *cursor = copy;
	struct buffer text = { 0 };
	const char *frame;
	u64 offset;

	buffer_add(&text, NULL, 0);
	while ((frame = next_word(&cursor))) {
		for (size_t i = 0; program && parse_hex(frame, &offset) && i < program->symbols.nr; i++) {
			const struct elfsym *symbol = &program->symbols.at[i];

			if (offset > symbol->value && offset <= symbol->value + symbol->size) {
				buffer_add(&text, symbol->name, strlen(symbol->name));
				buffer_add(&text, "@", 1);
				break;
			}
		}
		buffer_add(&text, frame, strlen(frame));
		buffer_add(&text, " ", !!*cursor);
	}
	free(copy);
	return text.data;
}

static const struct elf_table *read_program(struct layout *owner, const char *path)
{
	const struct elf_table *table = NULL;
	struct buffer file;

	if (!strchr(path, '/'))
		return NULL;
	file = file_read(path);
	if (starts_with(file.data, "\177ELF"))
		table = elf_table_read(owner, path, &(struct reader){ path, file.data, file.size, false });
	free(file.data);
	return table;
}

/* The sites that the program reaches with each of the arguments in "A B;C D", between newlines. */
static struct buffer sites_with(const struct command *command, const char *injector, const char *list)
{
	char *copy = format("%s", list), *cursor = copy, *words;
	struct buffer sites = { 0 };

	buffer_add(&sites, "\n", 1);
	while ((words = strsep(&cursor, ";")) && *words) {
		struct trial trial = { .injector = injector };
		struct command other = *command;
		VEC(char *) argv = { 0 };

		for (char *word = command->argv[0]; (*PUSH(argv) = word);)
			word = next_word(&words);
		other.argv = argv.at;
		trial_run(&trial, &other);
		if (trial.status)
			die("a command of --beyond fails: %s", trial.errors.data);
		buffer_add(&sites, trial.log.data, trial.log.size);
		trial_free(&trial);
		free((void *)argv.at);
	}
	free(copy);
	return sites;
}

static bool has_line(const struct buffer *lines, const char *text)
{
	char *line = format("\n%s\n", text);
	bool found = strstr(lines->data, line);

	free(line);
	return found;
}

/* "zalloc@1a2b map__new@3c4d" becomes "zalloc map__new", which holds for another build too. */
static char *without_offsets(const char *what)
{
	char *names = format("%s", what), *to = names;

	while (*what) {
		if (*what == '@')
			what += strcspn(what, " ");
		else
			*to++ = *what++;
	}
	*to = '\0';
	return names;
}

static void list_sites(struct sweep *sweep)
{
	const struct elf_table *program;
	struct layout owner = { 0 };
	char *cursor, *name;

	run_healthy(sweep);
	program = read_program(&owner, sweep->command->argv[0]);
	for (cursor = sweep->healthy.log.data; (name = next_line(&cursor));) {
		struct site site = { .name = name, .what = describe(name, program) };

		site.functions = without_offsets(site.what);
		FOR_EACH(earlier, sweep->sites)
			site.nth += !strcmp(earlier->functions, site.functions);
		*PUSH(sweep->sites) = site;
	}
	layout_free(&owner);
}

/* NR_OUTCOMES if the site was not reached again. */
static enum outcome fail_site(const struct sweep *sweep, const struct site *site, bool always,
			      struct trial *trial)
{
	enum outcome outcome;

	*trial = (struct trial){ .injector = sweep->healthy.injector, .site = site->name, .always = always };
	outcome = run_and_judge(sweep, trial);
	return trial->log.size ? outcome : NR_OUTCOMES;
}

/* What becomes of @stock at its twin of @site, or NR_OUTCOMES if it has none. */
static enum outcome fail_twin(const struct sweep *stock, const struct site *site, bool always)
{
	FOR_EACH(twin, stock->sites) {
		if (twin->nth == site->nth && !strcmp(twin->functions, site->functions)) {
			struct trial trial;
			enum outcome outcome = fail_site(stock, twin, always, &trial);

			trial_free(&trial);
			return outcome;
		}
	}
	return NR_OUTCOMES;
}

static void compare_with_stock(struct sweep *sweep, const struct site *site, enum outcome outcome,
			       const struct trial *trial)
{
	enum outcome theirs = fail_twin(sweep->stock, site, false);
	/* A sample that is dropped need not show, but it does if all of them are. */
	bool lucky = theirs == UNHARMED && fail_twin(sweep->stock, site, true) != UNHARMED;

	sweep->worse += theirs == UNHARMED && !lucky;
	sweep->lucky += lucky;
	sweep->unpaired += theirs == NR_OUTCOMES;
	if (lucky)
		printf("# stock is whole by luck: %s\n", site->what);
	else if (theirs == UNHARMED)
		print_site("stock is whole", site->what, sweep, trial);
	else if (outcome >= CRASH && theirs != outcome)
		printf("# not as on stock: %s\n", site->what);
}

int sweep_sites(const struct command *command, const char *then, const char *beyond,
		const char *stock, size_t stride, size_t seed)
{
	char *injector = find_injector();
	struct buffer common = sites_with(command, injector, beyond);
	struct sweep sweep = { .command = command, .then = then, .healthy.injector = injector };
	struct command stock_command = *command;
	struct sweep other = sweep;
	VEC(char *) argv = { 0 };
	int status;

	list_sites(&sweep);
	if (stock) {
		for (char **word = command->argv; (*PUSH(argv) = *word); word++)
			;
		argv.at[0] = (char *)stock;
		stock_command.argv = argv.at;
		other.command = &stock_command;
		list_sites(&other);
		sweep.stock = &other;
	}
	FOR_EACH(site, sweep.sites) {
		enum outcome outcome;
		struct trial trial;

		if (has_line(&common, site->name) || seed++ % stride)
			continue;
		outcome = fail_site(&sweep, site, false, &trial);
		if (outcome == NR_OUTCOMES)
			printf("# not reached again: %s\n", site->what);
		else
			count(&sweep, outcome, &trial, site->what);
		if (stock && outcome != UNHARMED && outcome != NR_OUTCOMES)
			compare_with_stock(&sweep, site, outcome, &trial);
		trial_free(&trial);
	}
	status = conclude(&sweep, "sites");
	sweep_free(&other);
	free((void *)argv.at);
	free(common.data);
	free(injector);
	return status;
}

static bool is_unharmed(const struct sweep *sweep, u64 limit)
{
	struct trial trial = { .limit = limit };
	bool unharmed;

	unharmed = run_and_judge(sweep, &trial) == UNHARMED;
	trial_free(&trial);
	return unharmed;
}

/* Below some limit it is the loader that fails, before the program can have a say. */
static bool starts(const struct sweep *sweep, u64 limit)
{
	struct command version = *sweep->command;
	struct trial trial = { .limit = limit };

	version.argv = (char *[]){ sweep->command->argv[0], "--version", NULL };
	trial_run(&trial, &version);
	trial_free(&trial);
	return !trial.status;
}

static u64 lowest_limit(const struct sweep *sweep, bool (*works)(const struct sweep *, u64))
{
	u64 low = 0, high = 1ULL << 34;

	if (!works(sweep, high))
		die("the command does not work in 16 GiB of address space");
	while (high - low > PAGE) {
		u64 middle = (low + high) / 2;

		*(works(sweep, middle) ? &high : &low) = middle;
	}
	return high;
}

int sweep_limits(const struct command *command, const char *then)
{
	struct sweep sweep = { .command = command, .then = then };
	u64 low, high;

	run_healthy(&sweep);
	/* The stack's start is random, and with it the loader's need. */
	low = lowest_limit(&sweep, starts) + 16 * PAGE;
	high = lowest_limit(&sweep, is_unharmed);
	printf("# it needs %llu KiB of address space\n", (unsigned long long)high / 1024);
	for (u64 step = 0; low < high && step < LIMIT_STEPS; step++) {
		struct trial trial = { .limit = low + (high - low) * step / LIMIT_STEPS };
		char *what = format("ulimit -v %llu", (unsigned long long)trial.limit / 1024);

		count(&sweep, run_and_judge(&sweep, &trial), &trial, what);
		trial_free(&trial);
		free(what);
	}
	return conclude(&sweep, "limits");
}
