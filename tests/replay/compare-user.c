// SPDX-License-Identifier: GPL-2.0-only
/* Inputs in user space: a file of this machine, a fresh build, and a live recording of one. */
#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>
#include "compare.h"
#include "file.h"
#include "recording.h"
#include "user-file.h"

#define MAX_FILE_SIZE (48 << 20)
#define FILE_SAMPLES 10000
#define BUILD_SAMPLES 2000

/* How a generated program is built. */
struct recipe {
	u64 seed;
	const char *compile, *link;
	enum { UNSTRIPPED, STRIPPED, DEBUG_FILE } symbols;
	bool has_build_id;
};

/* The truth of a live recording, which keeps only the samples in the program. */
struct live {
	struct elf_truth *truth;
	const char *path;
	u64 bias;
	bool is_stale;		/* the build that ran is no longer at hand */
};

bool can_be_sampled(const char *path)
{
	bool has_code = false;
	struct stat status;
	Elf_Scn *scn = NULL;
	GElf_Ehdr ehdr;
	GElf_Shdr shdr;
	Elf *elf;
	int fd;

	if (!is_elf_file(path) || stat(path, &status) || status.st_size > MAX_FILE_SIZE)
		return false;
	fd = open(path, O_RDONLY | O_CLOEXEC);
	elf_version(EV_CURRENT);
	elf = elf_begin(fd, ELF_C_READ, NULL);
	while (gelf_getehdr(elf, &ehdr) && (ehdr.e_type == ET_EXEC || ehdr.e_type == ET_DYN) &&
	       (scn = elf_nextscn(elf, scn)) && gelf_getshdr(scn, &shdr))
		has_code |= shdr.sh_type == SHT_PROGBITS && shdr.sh_flags & SHF_EXECINSTR;
	elf_end(elf);
	close(fd);
	return has_code;
}

/* The debug file that this machine has for @path, or NULL. */
static const char *find_debug_file(const char *path)
{
	const struct user_section *note;
	const char *debug = NULL;
	struct user_file file;

	user_file_open(&file, path, NULL);
	note = user_section_named(&file, ".note.gnu.build-id");
	if (note) {
		struct reader in = { path, file.bytes.data, file.bytes.size,
				     file.ehdr.e_ident[EI_DATA] == ELFDATA2MSB };
		const char *id;

		in.data = get_bytes(&in, note->shdr.sh_offset, note->shdr.sh_size);
		in.size = note->shdr.sh_size;
		id = hold(get_build_id(&in));
		if (id && strlen(id) > 2)
			debug = TEXT("/usr/lib/debug/.build-id/%.2s/%s.debug", id, id + 2);
	}
	user_file_free(&file);
	return debug && is_elf_file(debug) ? debug : NULL;
}

void make_elf(struct input *in)
{
	const char *debug = find_debug_file(in->file);
	bool with_debug = draw(in, 2) && debug && !in->options->quick;

	words_add(&in->facts, with_debug ? "debug-file" : "");
	elf_truth_stage(in, elf_truth_open(in->file, debug, with_debug), FILE_SAMPLES);
}

static struct recipe draw_recipe(struct input *in, const char *outputs)
{
	static const char *const linkers[] = { "bfd", "gold", "lld", "mold" };
	static const char *const symbols[] = { "unstripped", "stripped", "debug-file" };
	/* Seeds in a row take each linker in turn. */
	const char *linker = linkers[in->options->seed % ARRAY_SIZE(linkers)];
	const char *output = draw_text(in, outputs);
	struct recipe r = { .seed = draw(in, UINT64_MAX) };
	struct utsname machine;

	if (uname(&machine) || strcmp(machine.machine, "x86_64") != 0)
		compare_skip(in, "its assembly is for x86-64");
	r.symbols = draw(in, 2) ? UNSTRIPPED : STRIPPED + draw(in, 2);
	r.has_build_id = draw(in, 3);
	r.compile = !strcmp(output, "-shared") ? "-fPIC" : !strcmp(output, "-pie") ? "-fPIE" : "-fno-pie";
	r.link = TEXT("-fuse-ld=%s %s -Wl,--build-id=%s", linker, output, r.has_build_id ? "sha1" : "none");
	r.compile = TEXT("%s %s", r.compile, draw_text(in, "-O0|-O1|-O2"));
	r.compile = TEXT("%s %s", r.compile, draw_text(in, "|-g|-g -fno-asynchronous-unwind-tables"));
	r.compile = TEXT("%s %s", r.compile, draw_text(in, "|-ffunction-sections"));
	r.compile = TEXT("%s %s", r.compile, draw_text(in, "||-fcf-protection|-fno-plt"));
	r.link = TEXT("%s %s", r.link, draw_text(in, "|-Wl,--gc-sections"));
	r.link = TEXT("%s %s", r.link, draw_text(in, "|-Wl,-z,now"));
	r.link = TEXT("%s %s", r.link, draw_text(in, strcmp(output, "-static") ? "|-rdynamic" : "|"));
	words_add(&in->facts, TEXT("%s %s %s %s", linker, output, symbols[r.symbols],
				   r.has_build_id ? "build-id" : "no-build-id"));
	return r;
}

/* Build "program", and its twin "truth-EDITS" with every size. Returns the twin's name. */
static const char *build(struct input *in, const struct recipe *r, unsigned int edits)
{
	const char *twin = TEXT("truth-%u", edits);

	write_sources(r->seed, edits, r->symbols == STRIPPED);
	run_tool(in, TEXT("gcc -w %s -c code.c", r->compile));
	run_tool(in, "as --defsym TRUTH=1 -o assembly.o code.s");
	run_tool(in, TEXT("gcc %s -o %s code.o assembly.o", r->link, twin));
	run_tool(in, "as -o assembly.o code.s");
	run_tool(in, TEXT("gcc %s -o program code.o assembly.o", r->link));
	if (r->symbols == DEBUG_FILE) {
		run_tool(in, "objcopy --only-keep-debug program ./program.debug");
		run_tool(in, "objcopy --strip-all --add-gnu-debuglink=program.debug program");
	} else if (r->symbols == STRIPPED) {
		run_tool(in, "strip program");
	}
	return twin;
}

void make_build(struct input *in)
{
	struct recipe r = draw_recipe(in, "-shared|-shared|-pie|-pie|-no-pie|-static");
	const char *twin = build(in, &r, 0);

	elf_truth_stage(in, elf_truth_open("program", twin, false), BUILD_SAMPLES);
	if (r.symbols == DEBUG_FILE) {
		struct buffer debug = file_read("program.debug");

		file_write("root/usr/lib/debug/code.debug", &debug);
		free(debug.data);
	}
}

static enum grade grade_live(void *truth, size_t sample, const struct place *place, const char **right)
{
	const struct live *live = truth;
	struct place in_file = *place;
	enum grade grade;

	(void)sample;
	in_file.addr -= live->bias;
	grade = elf_truth_grade(live->truth, &in_file, right);
	if (!place->is_data && strcmp(place->dso, live->path) != 0)
		return MISLEADING;
	/* Another build has the right name only by luck. */
	return live->is_stale && grade > NAMELESS ? NAMELESS : grade;
}

static bool is_plain_live(void *truth, const char *name)
{
	const struct live *live = truth;

	return !live->is_stale && elf_truth_is_plain(live->truth, name);
}

/* Leave out the samples in this machine's libraries, and learn where the program was loaded. */
static void keep_own_samples(struct live *live, const char *file)
{
	struct buffer content = file_read(file);
	struct reader in = { file, content.data, content.size, false };
	u64 end, start = 0, size = 0, offset = 0;
	VEC(bool) keep = { 0 };

	for (u64 at = find_records(&in, &end); at < end;) {
		struct reader record = next_record(&in, &at);
		u64 type = get(&record, 0, 4), ip, addr;

		if (type == PERF_RECORD_MMAP2 && !strcmp(get_bytes(&record, 72, 1), live->path) &&
		    !(get(&record, 4, 2) & PERF_RECORD_MISC_MMAP_DATA)) {
			start = get(&record, 16, 8);
			size = get(&record, 24, 8);
			offset = get(&record, 32, 8);
		} else if (type == PERF_RECORD_SAMPLE) {
			ip = get(&record, 8, 8);
			addr = ip - start < size ? elf_truth_address(live->truth, ip - start + offset) : 0;
			*PUSH(keep) = addr;
			live->bias = addr ? ip - addr : live->bias;
		}
	}
	recording_filter(file, file, keep.at, keep.nr);
	if (!recording_count_samples(file))
		die("%s: perf recorded no sample in the program", live->path);
	free(keep.at);
	free(content.data);
}

/* Both perfs record. The recording of @side is the one that both will read. */
static struct live *record(struct input *in, const char *options, const char *twin, enum side side)
{
	const char *file = in->subjects.nr ? "again.data" : "perf.data";
	struct live *live = hold(zalloc(sizeof(*live)));

	live->path = TEXT("%s/program", in->folder);
	live->truth = elf_truth_open("program", twin, false);
	compare_once(in, TEXT("record --no-bpf-event --per-thread -e page-faults:u -c 1 -d %s -o %s ./program",
			      options, file));
	if (side == STOCK && rename(TEXT("%s.old", file), file))
		die("%s.old: %s", file, strerror(errno));
	keep_own_samples(live, file);
	*PUSH(in->subjects) = (struct subject){
		.file = file, .truth = live, .grade = grade_live, .is_plain = is_plain_live,
	};
	in->program_truth = live->truth;
	return live;
}

void make_live(struct input *in)
{
	struct recipe r = draw_recipe(in, "-pie|-pie|-no-pie");
	const char *then = draw_text(in, "unchanged|unchanged|rebuilt|recorded-again|recorded-again");
	const char *stacks = draw_text(in, "||-g|--call-graph dwarf,1024");
	bool is_cached = draw(in, 2), is_rebuilt = strcmp(then, "unchanged") != 0;
	const char *options = TEXT("%s %s", stacks, is_cached ? "" : "-N");
	struct live *first;

	words_add(&in->facts, TEXT("%s %s", then, *stacks ? "stacks" : ""));
	in->fields = "addr,ip,sym,symoff,dso";
	in->program = "./program";
	first = record(in, options, build(in, &r, 0), is_rebuilt || draw(in, 2) ? OURS : STOCK);
	if (is_rebuilt) {
		struct stat before, after;
		const char *twin;

		/* The cache holds a hard link, so a linker that writes in place spoils that copy too. */
		first->is_stale = !is_cached || !r.has_build_id || stat("program", &before);
		twin = build(in, &r, 1 + draw(in, 2));
		first->is_stale = first->is_stale || stat("program", &after) || before.st_ino == after.st_ino;
		in->subjects.at->is_stale = first->is_stale;
		words_add(&in->facts, first->is_stale ? "another-build" : "cached");
		if (strstr(stacks, "dwarf"))
			words_add(&in->facts, first->is_stale ? "tables-lost" : "tables-cached");
		if (!strcmp(then, "recorded-again"))
			record(in, options, twin, OURS);
		else
			in->program_truth = elf_truth_open("program", twin, false);
	}
}
