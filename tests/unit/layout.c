// SPDX-License-Identifier: GPL-2.0-only
/* The replay tool's reader, writer and judge. */
#include "kselftest_harness.h"
#undef ARRAY_SIZE
#undef __printf
#include "file.h"
#include "recording.h"
#include "score.h"

#define TWO_FUNCTIONS \
	"arch s390x\nmap 1000 9000 [kernel.kallsyms]_text\n" \
	"func 1000 100 first [kernel.kallsyms]\nfunc 1200 10 second [kernel.kallsyms]\n"

static char *parse(struct layout *layout, const char *text)
{
	struct buffer buffer = { 0 };

	buffer_add(&buffer, text, strlen(text));
	return layout_parse(layout, "in", buffer);
}

static char *printed(const struct layout *layout)
{
	size_t size;
	char *text;
	FILE *out = open_memstream(&text, &size);

	layout_print(layout, out);
	fclose(out);
	return text;
}

TEST(damage_is_named_with_its_line)
{
	static const char *const cases[][2] = {
		{ "", "in:1: there is no 'arch' line" },
		{ "arch s390x\n\nmap 10 zz x\n", "in:3: the end 'zz' is not a 64-bit hex number" },
		{ "arch s390x\nmap 20 10 x\n", "in:2: the range ends before it starts" },
		{ "arch s390x\nwant 10 name\n", "in:2: 'want' lacks its DSO" },
		{ "arch s390x\nbogus\n", "in:2: unknown keyword 'bogus'" },
		{ "arch s390x\nelfsym 0 0 0 0 0 f\n", "in:2: 'elfsym' comes before any 'elf' line" },
		{ "layout 1\narch s390x\n", "in:2: there is no 'end' line: the file is cut short" },
		{ "layout 2\n", "in:1: this is layout format 2, and this perf-replay reads format 1" },
		{ "arch vax\n", "in:1: the architecture 'vax' needs a 'word' line" },
		{ "\xff\xfe" "a", "in:1: the file is UTF-16; save it as UTF-8" },
	};
	struct layout layout;

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		EXPECT_STREQ(cases[i][1], parse(&layout, cases[i][0]) ?: "no error");
}

TEST(printing_loses_nothing)
{
	static const char text[] =
		"layout 1\norigin made up\narch armv7l\nword 32 little\npage-size 1000\n"
		"release 6.1\nbuild-id abcd\nmodule m 4096 0 - Live 0xbf000000\n"
		"map bf000000 bf001000 /a b/m.ko\nload bf002000 20 bpf_prog_x\n"
		"unload bf002000 20 bpf_prog_x\nolder-map bf000000 bf009000 /m.ko\n"
		"kcore c0000000 d0000000\nsym bf000000 t f\t[m]\nelf [m] 1 28 0 -\n"
		"section 1 6 0 40 100 4 bf000000 .text\nelfsym 0 +10 8 2 0 f\nend\n";
	struct layout layout;

	ASSERT_EQ(NULL, parse(&layout, text));
	EXPECT_STREQ(text, printed(&layout));
}

TEST(probes_are_the_first_middle_and_last_byte)
{
	static const u64 expected[] = { 0x1000, 0x1080, 0x10ff, 0x1100, 0x1180, 0x1200, 0x1208, 0x120f };
	struct layout layout;
	struct probes probes;

	ASSERT_EQ(NULL, parse(&layout, TWO_FUNCTIONS));
	probes_make(&probes, &layout, 1);
	ASSERT_EQ(ARRAY_SIZE(expected), probes.nr);
	for (size_t i = 0; i < probes.nr; i++) {
		EXPECT_EQ(expected[i], probes.at[i].addr);
		EXPECT_EQ(i == 3 || i == 4 ? PROBE_HOLE : PROBE_FUNCTION, probes.at[i].kind);
	}
}

TEST(a_right_answer_needs_name_and_owner)
{
	struct layout layout;
	struct probes probes;

	ASSERT_EQ(NULL, parse(&layout, TWO_FUNCTIONS));
	probes_make(&probes, &layout, 1);
	EXPECT_EQ(RIGHT, judge(&probes, &probes.at[2], "first", CORE));
	EXPECT_EQ(RIGHT, judge(&probes, &probes.at[2], "first", "/boot/vmlinux"));
	EXPECT_EQ(WRONG, judge(&probes, &probes.at[2], "second", CORE));
	EXPECT_EQ(WRONG, judge(&probes, &probes.at[5], "first", CORE));
	EXPECT_EQ(WRONG, judge(&probes, &probes.at[2], "first", "[module]"));
	EXPECT_EQ(UNKNOWN, judge(&probes, &probes.at[2], "[unknown]", CORE));
	EXPECT_EQ(CORE_HOLE_NAMED, judge(&probes, &probes.at[3], "first", CORE));
	EXPECT_EQ(HOLE_LEFT, judge(&probes, &probes.at[3], "[unknown]", CORE));
}

TEST(a_lost_or_extra_sample_is_no_score)
{
	const struct route route = { 0 };
	struct stage stage = { .route = &route };
	struct score score = { 0 };
	struct layout layout;
	struct probes probes;
	char none[] = "", one[] = "1000 first (" CORE ")\n";
	char two[] = "1000 first (" CORE ")\n1000 first (" CORE ")\n";

	ASSERT_EQ(NULL, parse(&layout, TWO_FUNCTIONS));
	probes_make(&probes, &layout, 1);
	*PUSH(stage.samples) = &probes.at[0];
	EXPECT_FALSE(score_output(&score, &stage, &probes, VIEW_SCRIPT, none));
	EXPECT_FALSE(score_output(&score, &stage, &probes, VIEW_SCRIPT, two));
	EXPECT_TRUE(score_output(&score, &stage, &probes, VIEW_SCRIPT, one));
	EXPECT_EQ(1, score.count[RIGHT]);
}

TEST(a_recording_has_the_layouts_byte_order)
{
	char *path = format("%s/perf.data", scratch_folder());
	struct layout layout;
	struct recording recording = { .layout = &layout };
	struct records maps = { 0 };
	struct buffer file;

	ASSERT_EQ(NULL, parse(&layout, TWO_FUNCTIONS));
	recording_add(&recording, &layout.records.at[0], NULL);
	recording_write(&recording, path);
	file = file_read(path);
	remove_tree(scratch_folder());
	EXPECT_EQ(0, memcmp(file.data, "2ELIFREP", 8));
	recording_read(&layout, &(struct reader){ path, file.data, file.size, true }, &maps, false);
	ASSERT_EQ(1, maps.nr);
	EXPECT_EQ(0x9000, maps.at[0].end);
}

TEST_HARNESS_MAIN
