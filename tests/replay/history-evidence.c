// SPDX-License-Identifier: GPL-2.0-only
/*
 * What the files at hand say of a sample. Each source that nothing refutes gives a name. From
 * the strongest: a KSYMBOL record, a .ko with the recorded build-id, a kallsyms that has the
 * module in its recorded place, and a .ko that cannot be checked. A kallsyms that has the module
 * elsewhere gives no name.
 */
#include <elf.h>
#include "history.h"

/* The sources for one recorded module. */
struct sources {
	const struct history *h;
	const struct recorded *map;
	u64 end;			/* of the map, or the start of the next */
	const struct build *file;
	bool is_verified;		/* the file has the recorded build-id */
	const struct module *listed;	/* in kallsyms */
	bool in_place;			/* kallsyms has it where the recording has */
	const char *refuted;
};

/* In the order of strength. A name that rests on a guess has no @source. */
static void add_name(struct evidence *e, const char *name, const char *source)
{
	if (!name)
		return;
	if (!e->nr && source) {
		e->best = name;
		e->source = source;
	}
	e->names[e->nr++] = name;
}

/* The first map that starts after @addr. */
static u64 next_map(const struct history *h, u64 addr)
{
	u64 next = UINT64_MAX;

	for (const struct recorded *r = h->recorded; r < h->recorded + NR_MODULES; r++) {
		if (r->module.build && r->start > addr && r->start < next)
			next = r->start;
	}
	return next;
}

/* A trampoline's announced page may leave its own, but does not reach into a module. */
static bool covers(const struct history *h, const struct record *load, u64 addr)
{
	return load->kind == RECORD_LOAD && load->start <= addr && addr < load->end &&
	       addr < next_map(h, load->start | (PAGE - 1));
}

static bool is_unloaded(const struct history *h, const struct record *load, size_t nr)
{
	for (const struct record *later = load + 1; later < h->ksymbols.at + nr; later++) {
		if (later->name == load->name)
			return true;
	}
	return false;
}

static void read_records(const struct history *h, const struct shot *shot, struct evidence *e)
{
	bool is_newest = true;

	for (size_t i = shot->nr_ksymbols; i; i--) {
		const struct record *load = &h->ksymbols.at[i - 1];

		if (!covers(h, load, shot->addr))
			continue;
		if (i == shot->record && is_newest) {
			add_name(e, load->name, "a KSYMBOL record");
			e->proof = "its record is the newest for that address";
			return;
		}
		/* Under a newer trampoline's page, a record may be stale or not. */
		if (!is_unloaded(h, load, shot->nr_ksymbols) && e->nr < ARRAY_SIZE(e->names) / 2)
			add_name(e, load->name, is_newest ? "a KSYMBOL record" : NULL);
		is_newest = false;
	}
}

/* On s390, a map that starts a page may start at .text, or before a GOT of any size. */
static bool may_have_got(const struct sources *s)
{
	/* Any map that starts elsewhere shows that all start at .text. */
	for (const struct recorded *r = s->h->recorded; r < s->h->recorded + NR_MODULES; r++) {
		if (r->start % PAGE)
			return false;
	}
	return s->h->arch->machine == EM_S390;
}

/* Does @b have each of the resident functions of @a, as far from its first? */
static bool has_all_of(const struct build *a, const struct build *b)
{
	FOR_EACH_FUNCTION(f, a) {
		bool found = f->section == CODE_INIT;

		FOR_EACH_FUNCTION(g, b)
			found |= f->name == g->name && function_start(a, f, 0) == function_start(b, g, 0);
		if (!found)
			return false;
	}
	return true;
}

static bool look_alike(const struct build *a, const struct build *b)
{
	return has_all_of(a, b) && has_all_of(b, a);
}

/* In kallsyms, a global function outside the map could be freed init code. */
static bool fits(const struct sources *s, const struct build *build, u64 code, bool in_kallsyms)
{
	FOR_EACH_FUNCTION(f, build) {
		if (f->section != CODE_INIT && !(in_kallsyms && f->is_global) &&
		    function_start(build, f, code) >= s->end)
			return false;
	}
	return true;
}

/* Where the listed code lies if it is moved, by whole pages, to the map's first page. */
static u64 moved_code(const struct sources *s)
{
	return s->map->start / PAGE * PAGE + module_code(s->listed) % PAGE;
}

/* A map that ends at the next one may have been trimmed. */
static bool may_be_mapped_as(const struct sources *s, u64 size)
{
	u64 end = s->map->start + size;

	return end == s->map->end ||
	       (end > s->map->end && s->map->end == next_map(s->h, s->map->start));
}

static const char *refute_kallsyms(const struct sources *s)
{
	const struct build *build = s->listed->build, *other = s->map->file;
	u64 size = module_size(s->listed);

	if (s->is_verified)
		return look_alike(build, s->file) ? NULL :
		       "kallsyms disagrees with the .ko that has the recorded build-id";
	if (s->h->has_build_ids && other && look_alike(build, other))
		return "kallsyms agrees with a .ko that has another build-id";
	if (!may_have_got(s) && moved_code(s) != s->map->start)
		return "kallsyms has the module's code at another offset in its page";
	if (!fits(s, build, moved_code(s), true))
		return "the module's functions in kallsyms do not fit in its map";
	if (s->h->has_kcore && !may_be_mapped_as(s, size - build->got) &&
	    !(may_have_got(s) && may_be_mapped_as(s, size)))
		return "/proc/modules gives the module another size than its map";
	return NULL;
}

static void weigh_file(struct sources *s)
{
	const struct recorded *map = s->map;

	if (s->h->has_build_ids) {
		s->is_verified = map->is_cached || map->file == map->module.build;
		if (s->is_verified)
			s->file = map->module.build;
		else if (map->file)
			s->refuted = "the .ko has another build-id";
	} else if (map->file && !fits(s, map->file, map->start, false)) {
		s->refuted = "the functions of the .ko do not fit in the module's map";
	} else {
		s->file = map->file;
	}
}

static void weigh_kallsyms(struct sources *s)
{
	const char *refuted;
	u64 code;

	s->listed = &s->h->listed_kernel.modules[s->map - s->h->recorded];
	refuted = s->listed->build ? refute_kallsyms(s) : NULL;
	if (refuted)
		s->refuted = refuted;
	if (refuted || !s->listed->build) {
		s->listed = NULL;
		return;
	}
	code = module_code(s->listed);
	s->in_place = code == s->map->start || (may_have_got(s) && code > s->map->start &&
						code < s->end && fits(s, s->listed->build, code, true));
	if (!s->in_place && !s->refuted)
		s->refuted = "kallsyms has the module at another address";
}

static const char *name_in_file(const struct build *build, u64 code, u64 addr)
{
	FOR_EACH_FUNCTION(f, build) {
		if (f->section != CODE_INIT && addr - function_start(build, f, code) < f->size)
			return f->name;
	}
	return NULL;
}

/* The last line at or before @addr, if kallsyms could be of the recording's boot. */
static const struct listed *line_before(const struct history *h, u64 addr, bool with_freed)
{
	const struct listed *last = NULL;

	if (h->listed_kernel.text != h->recorded_text)
		return NULL;
	FOR_EACH(line, h->lines) {
		if (line->addr <= addr && (with_freed || !line->is_freed) &&
		    (!last || line->addr >= last->addr))
			last = line;
	}
	return last;
}

/* A line that nothing bounds has the rest of its page, and the next. */
static bool is_near(u64 line, u64 addr)
{
	return addr >= line && addr < align_up(line, PAGE) + PAGE;
}

/* @line, if it is near @addr or its owner has a later line of its kind. */
static const struct listed *reaching(const struct history *h, const struct listed *line, u64 addr)
{
	if (!line || is_near(line->addr, addr))
		return line;
	FOR_EACH(later, h->lines) {
		if (later->addr > addr && later->owner == line->owner &&
		    (later->type == 'd') == (line->type == 'd'))
			return line;
	}
	return NULL;
}

static void add_line(struct evidence *e, const struct listed *line, const char *source)
{
	if (line)
		add_name(e, line->name, source);
}

/* Does kallsyms seem to show that the module's memory is unbroken from its code to @addr? */
static bool seems_unbroken(const struct sources *s, u64 addr)
{
	const struct module *listed = s->listed;
	u64 end = listed->base + module_size(listed);

	if (!s->h->data_apart)
		return true;
	/* Its data lies in its map, and either no release tells better, or it fills the size. */
	return addr < listed->data && listed->data <= (end > s->end ? end : s->end) &&
	       (!s->h->has_release || listed->data + PAGE >= (end < s->end ? end : s->end));
}

/* A function reaches the next. The last reaches as far as the module's memory surely does. */
static const char *name_in_kallsyms(const struct sources *s, u64 code, u64 addr)
{
	const struct listed *line = line_before(s->h, addr, false);
	const struct build *build = s->listed->build;
	const char *name = NULL;
	bool is_last = true;
	u64 last = 0;

	if (code == module_code(s->listed) && line && line->owner != build->module)
		return NULL;
	FOR_EACH_FUNCTION(f, build) {
		u64 start = function_start(build, f, code);

		if (f->section != CODE_INIT && start <= addr && start >= last) {
			name = f->name;
			last = start;
		}
		is_last &= f->section == CODE_INIT || start <= addr;
	}
	return !is_last || is_near(last, addr) || seems_unbroken(s, addr) ? name : NULL;
}

/* Any build's GOT in kallsyms makes it a guess that the recorded build had none. */
static bool seems_to_have_got(const struct sources *s)
{
	const struct module *listed = &s->h->listed_kernel.modules[s->map - s->h->recorded];

	return may_have_got(s) && listed->build && module_code(listed) % PAGE;
}

static void read_module(const struct sources *s, u64 addr, struct evidence *e)
{
	const char *file = s->is_verified ? "the matching .ko" : "a .ko that cannot be checked";
	bool agree = s->file && s->listed && look_alike(s->file, s->listed->build);
	/* A file with a GOT does not say where its code is, unless the map starts there. */
	bool is_placed = s->file && !(s->file->got && may_have_got(s)) && !seems_to_have_got(s);

	if (s->listed && s->in_place && s->file && s->is_verified)
		add_name(e, name_in_file(s->file, module_code(s->listed), addr), file);
	/* It does not refute a file that cannot be checked, and has no sizes. */
	else if (s->listed && s->in_place)
		add_name(e, name_in_kallsyms(s, module_code(s->listed), addr),
			 is_placed ? NULL : "kallsyms");
	if (agree && may_have_got(s))
		add_name(e, name_in_file(s->file, moved_code(s), addr), NULL);
	if (s->file)
		add_name(e, name_in_file(s->file, s->map->start, addr), is_placed ? file : NULL);
}

static const char *module_proof(const struct sources *s)
{
	const struct module *truth = &s->map->module;

	if (s->file && s->listed && !look_alike(s->file, s->listed->build))
		return NULL;
	if (s->listed && s->in_place && s->listed->build == truth->build &&
	    s->listed->base == truth->base)
		return "kallsyms has the recorded build in its recorded place";
	if (s->file == truth->build && !may_have_got(s))
		return "the recorded .ko is at hand";
	return NULL;
}

static void read_map(const struct history *h, const struct recorded *map, const struct shot *shot,
		     struct evidence *e)
{
	struct sources s = { .h = h, .map = map, .end = next_map(h, map->start) };
	const struct module *was = &map->module;
	const struct listed *freed = NULL;

	if (s.end > map->end)
		s.end = map->end;
	if (shot->addr < map->start || shot->addr >= s.end)
		return;
	weigh_file(&s);
	weigh_kallsyms(&s);
	read_module(&s, shot->addr, e);
	e->refuted = s.refuted;
	e->trusts_kallsyms = s.in_place && !s.is_verified;
	if (shot->is_recorded) {
		if (shot->place == IN_MODULE && e->best == shot->name)
			e->proof = module_proof(&s);
		return;
	}
	/* No record tells that a module left and other code took its memory. */
	e->is_blind = shot->addr - was->base < was->build->code_pages ||
		      shot->addr - was->data < was->build->data_pages;
	if (!s.listed || !s.in_place)
		return;
	if (is_near(s.listed->data, shot->addr))
		e->variable = s.listed->build->variable;
	/* Freed init code right behind the module looks like its exported functions. */
	FOR_EACH(line, h->lines) {
		if (line->is_freed && line->owner == was->build->module && line->addr >= map->start &&
		    line->addr <= shot->addr && (!freed || line->addr >= freed->addr))
			freed = line;
	}
	add_line(e, reaching(h, freed, shot->addr), NULL);
}

/* kcore, and with it the code that no record announced, holds only with every module in its place. */
static bool kcore_is_stale(const struct history *h)
{
	for (size_t i = 0; h->has_kcore && i < NR_MODULES; i++) {
		const struct module *was = &h->recorded[i].module, *is = &h->listed_kernel.modules[i];

		if (was->build && (!is->build || is->base != was->base))
			return true;
	}
	return false;
}

struct evidence evidence_for(const struct history *h, const struct shot *shot)
{
	struct evidence e = { 0 };

	if (shot->place == IN_CORE) {
		add_name(&e, shot->name, "kallsyms");
		e.proof = "kallsyms is of the recorded kernel";
		return e;
	}
	read_records(h, shot, &e);
	if (e.proof)
		return e;
	for (const struct recorded *map = h->recorded; map < h->recorded + NR_MODULES; map++) {
		if (map->module.build)
			read_map(h, map, shot, &e);
	}
	/* Only kallsyms can speak of code that no record announced, or that looks like such code. */
	if (!shot->is_recorded || e.trusts_kallsyms)
		add_line(&e, reaching(h, line_before(h, shot->addr, false), shot->addr),
			 e.refuted || (!shot->is_recorded && kcore_is_stale(h)) ? NULL : "kallsyms");
	if (!shot->is_recorded)
		add_line(&e, reaching(h, line_before(h, shot->addr, true), shot->addr), NULL);
	add_name(&e, e.variable, NULL);
	return e;
}
