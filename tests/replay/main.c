// SPDX-License-Identifier: GPL-2.0-only
/* perf-replay's command line. */
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include "compare.h"
#include "cuts.h"
#include "events.h"
#include "file.h"
#include "history.h"
#include "identify.h"
#include "process.h"
#include "recording.h"
#include "run.h"
#include "sweep.h"
#include "user-score.h"

static const char usage[] =
	"Usage: perf-replay score [OPTIONS] PERF LAYOUT...\n"
	"         Replay each layout through PERF, and count its answers.\n"
	"       perf-replay stage [--route ROUTE] [--view VIEW] [--stride N] LAYOUT FOLDER\n"
	"         Write FOLDER/perf.data and the route's files; print the options perf needs.\n"
	"         With --scenario FILE, that file's samples take the place of the probes.\n"
	"         With --portable, the folder can be moved, and perf must run inside it.\n"
	"       perf-replay history [--seed N] [--runs N] [--keep FOLDER] [--quick] STOCK PERF\n"
	"         Play random histories of modules and BPF around a recording, one for each\n"
	"         seed from N (1) on, 300 by default, and judge PERF by the truth and by STOCK.\n"
	"         With --keep, each history's files stay in FOLDER/SEED. With --quick, STOCK\n"
	"         runs only where its answers could change the verdict.\n"
	"       perf-replay compare --rules FILE --keep FOLDER [--seed N] [--limits] [--quick]\n"
	"                           STOCK PERF KIND [FILE...]\n"
	"         Make one input, run both perfs on it, and print each difference that neither\n"
	"         the rules nor the truth explain. KIND is build, live, history, running, or\n"
	"         elf or kernel with the files to draw from. After a finding FOLDER stays.\n"
	"       perf-replay meter FILE -- COMMAND...\n"
	"         Run the command, and write its microseconds of CPU and peak KiB to FILE.\n"
	"       perf-replay sweep [--limits] [--input FILE] [--timeout N] -- PERF ARGUMENT...\n"
	"         Fail each allocation site of that command in turn, or with --limits lower\n"
	"         its address space step by step, and sort the outcomes.\n"
	"         --stride N fails every Nth site, and --seed N chooses which. With --then LINE,\n"
	"         what that line of shell prints after a success counts as output. --beyond 'A B;C'\n"
	"         leaves out the sites that PERF also reaches with the arguments A B, or with C.\n"
	"         --stock PERF fails the same site there, wherever the first is not whole.\n"
	"       perf-replay cuts [--stride N] [--seed N] [--timeout SECONDS] [STOCK] PERF\n"
	"         Cut a small recording of each form at every byte, or at one seeded byte in\n"
	"         every N, and judge the samples that PERF shows and its status.\n"
	"       perf-replay import [--vmlinux FILE] [--origin TEXT] ARCHIVE\n"
	"         Print the layout of an archive from scripts/capture.\n"
	"       perf-replay process DESCRIPTION PERF.DATA\n"
	"         Write a recording of processes from lines pid, fork, exec, day, time, map and sample.\n"
	"       perf-replay spread [--truth FILE] PROGRAM NAME PERF.DATA\n"
	"         Write 2,000 samples from all over its functions, and print their addresses.\n"
	"         The recording calls the program NAME.\n"
	"       perf-replay count PERF.DATA\n"
	"         Print how many sample records it holds.\n"
	"       perf-replay identify PROGRAM\n"
	"         Print an ELF file's architecture, as qemu-user names it, and its build-id.\n"
	"       perf-replay events user|kernel\n"
	"         Ask the kernel whether it lets us sample our own process there. If not, say why.\n"
	"       perf-replay spin [--timeout N]\n"
	"         Keep a CPU busy in the function spin(), for perf top to watch.\n"
	"\n"
	"A LAYOUT is a layout, a case or such an archive, plain or compressed.\n"
	"It may also be a program or shared library, whose functions and PLT stubs are probed.\n"
	"  --truth FILE    that ELF file's unstripped copy or debug file\n"
	"  --route LIST    all, or some of: kallsyms (default), modules-first, shuffled,\n"
	"                  older-maps, cache, pipe, other-boot, ko, ko-other-boot, ko-alone,\n"
	"                  vmlinux, kcore\n"
	"  --view LIST     all, or some of: script (default), report, callchain\n"
	"  --stride N      probe only every Nth function of the core kernel\n"
	"  --examples N    misses to show of each kind (default 3)\n"
	"  --timeout N     seconds for one run of perf (default 120)\n"
	"\n"
	"Exit status: 0 no probe missed and no outcome was bad, 1 some, 2 could not tell.\n";

static const char *const view_names[NR_VIEWS] = { "script", "report", "callchain" };

struct options {
	unsigned int routes, views;	/* a bit for each */
	unsigned long stride, examples, timeout, seed, runs;
	const char *vmlinux, *origin, *truth, *scenario, *input, *then, *beyond, *stock, *keep, *rules;
	bool limits, portable, quick;
};

static const char *route_name(size_t i)
{
	return routes[i].name;
}

static const char *view_name(size_t i)
{
	return i < NR_VIEWS ? view_names[i] : NULL;
}

static unsigned int parse_list(char *list, const char *what, const char *(*name)(size_t))
{
	unsigned int bits = 0;
	const char *item;

	while ((item = strsep(&list, ","))) {
		unsigned int found = 0;

		for (size_t i = 0; name(i); i++)
			found |= (unsigned int)(!strcmp(item, "all") || !strcmp(item, name(i))) << i;
		if (!found)
			die("there is no %s '%s'; see --help", what, item);
		bits |= found;
	}
	return bits;
}

static unsigned long parse_count(const char *text, const char *option, unsigned long least)
{
	char *end;
	unsigned long value = strtoul(text, &end, 10);

	if (end == text || *end || value < least || value > INT32_MAX)
		die("--%s takes a number from %lu up, not '%s'", option, least, text);
	return value;
}

static void parse_options(struct options *o, int argc, char **argv)
{
	static const struct option known[] = {
		{ "route", 1, NULL, 'r' }, { "view", 1, NULL, 'v' }, { "stride", 1, NULL, 's' },
		{ "examples", 1, NULL, 'e' }, { "timeout", 1, NULL, 't' },
		{ "vmlinux", 1, NULL, 'k' }, { "origin", 1, NULL, 'o' }, { "help", 0, NULL, 'h' },
		{ "scenario", 1, NULL, 'c' }, { "input", 1, NULL, 'i' }, { "limits", 0, NULL, 'l' },
		{ "truth", 1, NULL, 'U' }, { "beyond", 1, NULL, 'B' }, { "quick", 0, NULL, 'q' },
		{ "rules", 1, NULL, 'L' }, { "stock", 1, NULL, 'O' },
		{ "portable", 0, NULL, 'p' }, { "seed", 1, NULL, 'S' }, { "runs", 1, NULL, 'R' },
		{ "then", 1, NULL, 'T' }, { "keep", 1, NULL, 'K' }, { NULL, 0, NULL, 0 },
	};
	int option;

	while ((option = getopt_long(argc, argv, "h", known, NULL)) != -1) {
		switch (option) {
		case 'r':
			o->routes = parse_list(optarg, "route", route_name);
			break;
		case 'v':
			o->views = parse_list(optarg, "view", view_name);
			break;
		case 's':
			o->stride = parse_count(optarg, "stride", 1);
			break;
		case 'e':
			o->examples = parse_count(optarg, "examples", 0);
			break;
		case 't':
			o->timeout = parse_count(optarg, "timeout", 1);
			break;
		case 'k':
			o->vmlinux = optarg;
			break;
		case 'o':
			o->origin = optarg;
			break;
		case 'U':
			o->truth = optarg;
			break;
		case 'c':
			o->scenario = optarg;
			break;
		case 'i':
			o->input = optarg;
			break;
		case 'l':
			o->limits = true;
			break;
		case 'p':
			o->portable = true;
			break;
		case 'S':
			o->seed = parse_count(optarg, "seed", 0);
			break;
		case 'R':
			o->runs = parse_count(optarg, "runs", 1);
			break;
		case 'T':
			o->then = optarg;
			break;
		case 'q':
			o->quick = true;
			break;
		case 'B':
			o->beyond = optarg;
			break;
		case 'O':
			o->stock = optarg;
			break;
		case 'K':
			o->keep = optarg;
			break;
		case 'L':
			o->rules = optarg;
			break;
		case 'h':
			fputs(usage, stdout);
			exit(EXIT_SUCCESS);
		default:
			die("see --help");
		}
	}
}

static char *absolute(const char *path)
{
	char *resolved = realpath(path, NULL);

	if (!resolved)
		die("%s: %s", path, strerror(errno));
	return resolved;
}

/* perf runs in another folder. Free it. */
static char *command_path(const char *name)
{
	return strchr(name, '/') ? absolute(name) : format("%s", name);
}

static int worse(int a, int b)
{
	return a > b ? a : b;
}

static int score_view(const char *perf, const struct options *o, struct stage *stage,
		      const struct probes *probes, enum view view)
{
	struct score score = { .max_examples = o->examples };
	const char *name = basename(stage->layout->path);
	struct buffer output;
	int status = EXIT_TROUBLE;
	char *trouble;

	stage_recording(stage, probes, view == VIEW_CALLCHAIN);
	trouble = run_perf(perf, stage, view, o->timeout, &output);
	if (!trouble && !score_output(&score, stage, probes, view, output.data))
		trouble = format("perf's output does not hold each of the %zu samples once",
				 stage->samples.nr);
	if (trouble) {
		fprintf(stderr, "perf-replay: %s, %s, %s: %s\n", name, stage->route->name,
			view_names[view], trouble);
	} else {
		printf("%s\t%s\t%s", name, stage->route->name, view_names[view]);
		for (enum verdict verdict = RIGHT; verdict < HOLE_LEFT; verdict++)
			printf("\t%zu", score.count[verdict]);
		if (score.moved)
			printf("\n# moved: %zu of the unknown are in modules without a .ko", score.moved);
		printf("\n%s", score.examples.size ? score.examples.data : "");
		status = score_has_misses(&score) ? EXIT_MISSES : EXIT_SUCCESS;
	}
	free(score.examples.data);
	free(output.data);
	free(trouble);
	return status;
}

static void load(struct layout *layout, struct probes *probes, const char *path, size_t stride)
{
	layout_load(layout, path);
	probes_make(probes, layout, stride);
	if (!probes->nr)
		die("%s: there is nothing to probe: no 'want', 'func', 'elf' or text 'sym'", path);
}

static int score_layout(const char *perf, const struct options *o, const char *path)
{
	char *folder = format("%s/home", scratch_folder());
	struct layout layout;
	struct probes probes;
	int status = -1;

	load(&layout, &probes, path, o->stride);
	for (size_t r = 0; routes[r].name; r++) {
		struct stage stage = { .folder = folder, .layout = &layout, .route = &routes[r] };
		const char *obstacle = route_obstacle(&routes[r], &layout);

		if (!(o->routes >> r & 1))
			continue;
		if (obstacle) {
			printf("# skipped: %s, %s: %s\n", basename(path), routes[r].name, obstacle);
			continue;
		}
		stage_files(&stage);
		for (enum view view = 0; view < NR_VIEWS; view++) {
			if (o->views >> view & 1)
				status = worse(status, score_view(perf, o, &stage, &probes, view));
		}
		stage_free(&stage);
		remove_tree(folder);
	}
	probes_free(&probes);
	layout_free(&layout);
	free(folder);
	/* A layout of which nothing was run has not passed. */
	return status < 0 ? EXIT_TROUBLE : status;
}

static int cmd_score(const struct options *o, int argc, char **argv)
{
	char *perf = command_path(argv[0]);
	int status = EXIT_SUCCESS;

	if (o->truth && (argc != 2 || !is_elf_file(argv[1])))
		die("--truth goes with one ELF file");
	puts("# layout\troute\tview\tright\twrong\tunknown\tcore-holes-named\tother-holes-named");
	for (int i = 1; i < argc; i++)
		status = worse(status, is_elf_file(argv[i]) ?
			       user_score(perf, argv[i], o->truth, o->examples, o->timeout) :
			       score_layout(perf, o, argv[i]));
	free(perf);
	return status;
}

static int cmd_stage(const struct options *o, const char *path, const char *folder)
{
	struct layout layout;
	struct probes probes = { 0 };
	struct stage stage = { .layout = &layout, .route = &routes[__builtin_ctz(o->routes)] };
	const char *obstacle, *scenario = o->scenario;

	if (o->routes & (o->routes - 1))
		die("'stage' takes one route");
	if (o->scenario)
		layout_load(&layout, path);
	else
		load(&layout, &probes, path, o->stride);
	obstacle = route_obstacle(stage.route, &layout);
	if (obstacle)
		die("%s: %s", path, obstacle);
	mkdir(folder, 0777);
	stage.folder = layout_own(&layout, absolute(folder));
	if (!access(layout_own(&layout, format("%s/perf.data", folder)), F_OK))
		die("%s already holds a perf.data; name another folder", folder);
	if (o->portable) {
		if (scenario && *scenario != '/')
			scenario = layout_own(&layout, absolute(scenario));
		if (chdir(folder))
			die("%s: %s", folder, strerror(errno));
		stage.folder = "/proc/self/cwd";
	}
	stage_files(&stage);
	if (o->scenario)
		stage_scenario(&stage, &layout, scenario);
	else
		stage_recording(&stage, &probes, o->views >> VIEW_CALLCHAIN & 1);
	FOR_EACH(option, stage.options)
		puts(*option);
	stage_free(&stage);
	probes_free(&probes);
	layout_free(&layout);
	return EXIT_SUCCESS;
}

static int cmd_history(const struct options *o, const char *stock_name, const char *perf_name)
{
	char *stock = command_path(stock_name), *perf = command_path(perf_name), *keep = NULL;
	int status;

	if (o->keep) {
		mkdir(o->keep, 0777);
		keep = absolute(o->keep);
	}
	status = history_check(&(struct history_options){
		.stock = stock, .perf = perf, .keep = keep, .seed = o->seed, .runs = o->runs,
		.examples = o->examples, .timeout = o->timeout, .quick = o->quick,
	});
	free(stock);
	free(perf);
	free(keep);
	return status;
}

static int cmd_import(const struct options *o, const char *path)
{
	struct layout layout;

	if (o->origin && (!*o->origin || strpbrk(o->origin, "\r\n")))
		die("--origin takes one line of text");
	layout_import(&layout, path, file_read(path), o->vmlinux);
	if (o->origin)
		layout.origin = o->origin;
	layout_print(&layout, stdout);
	layout_free(&layout);
	return EXIT_SUCCESS;
}

static int cmd_events(const char *where)
{
	bool kernel = !strcmp(where, "kernel");

	if (!kernel && strcmp(where, "user") != 0)
		die("'events' takes user or kernel, not '%s'", where);
	return events_work(kernel) ? EXIT_SUCCESS : EXIT_MISSES;
}

static _Noreturn __attribute__((__noinline__)) void spin(unsigned int seconds)
{
	alarm(seconds);
	for (;;)
		__asm__ __volatile__("");
}

int main(int argc, char **argv)
{
	struct options o = {
		.routes = 1, .views = 1, .stride = 1, .examples = 3, .timeout = 120, .seed = 1,
		.runs = 300, .beyond = "",
	};
	int status;

	parse_options(&o, argc, argv);
	argc -= optind;
	argv += optind;
	if (argc >= 3 && !strcmp(argv[0], "score")) {
		status = cmd_score(&o, argc - 1, argv + 1);
	} else if (argc == 3 && !strcmp(argv[0], "stage")) {
		status = is_elf_file(argv[1]) ? user_stage(argv[1], o.truth, argv[2]) :
						cmd_stage(&o, argv[1], argv[2]);
	} else if (argc == 3 && !strcmp(argv[0], "history")) {
		status = cmd_history(&o, argv[1], argv[2]);
	} else if (argc >= 4 && !strcmp(argv[0], "compare") && o.rules && o.keep) {
		status = compare(&(struct compare_options){
			.perf = { command_path(argv[1]), command_path(argv[2]) }, .kind = argv[3],
			.files = argv + 4, .nr_files = argc - 4, .rules = o.rules, .folder = o.keep,
			.seed = o.seed, .examples = o.examples, .timeout = o.timeout,
			.limits = o.limits, .quick = o.quick,
		});
	} else if (argc >= 3 && !strcmp(argv[0], "meter")) {
		status = meter(argv[1], argv + 2);
	} else if (argc >= 2 && !strcmp(argv[0], "sweep")) {
		struct command command = { argv + 1, o.input ? o.input : "/dev/null", o.timeout };

		status = o.limits ? sweep_limits(&command, o.then) :
				    sweep_sites(&command, o.then, o.beyond, o.stock, o.stride, o.seed);
	} else if ((argc == 2 || argc == 3) && !strcmp(argv[0], "cuts")) {
		status = cuts_sweep(argv + 1, o.stride, o.seed, o.examples, o.timeout);
	} else if (argc == 2 && !strcmp(argv[0], "import")) {
		status = cmd_import(&o, argv[1]);
	} else if (argc == 3 && !strcmp(argv[0], "process")) {
		process_record(argv[1], argv[2]);
		status = EXIT_SUCCESS;
	} else if (argc == 4 && !strcmp(argv[0], "spread")) {
		user_spread(argv[1], o.truth, argv[2], argv[3]);
		status = EXIT_SUCCESS;
	} else if (argc == 2 && !strcmp(argv[0], "count")) {
		printf("%zu\n", recording_count_samples(argv[1]));
		status = EXIT_SUCCESS;
	} else if (argc == 2 && !strcmp(argv[0], "identify")) {
		identify(argv[1]);
		status = EXIT_SUCCESS;
	} else if (argc == 2 && !strcmp(argv[0], "events")) {
		status = cmd_events(argv[1]);
	} else if (argc == 1 && !strcmp(argv[0], "spin")) {
		spin(o.timeout);
	} else {
		fputs(usage, stderr);
		return EXIT_TROUBLE;
	}
	file_close(stdout, "standard output");
	return status;
}
