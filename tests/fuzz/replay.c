// SPDX-License-Identifier: GPL-2.0-only
/* perf-replay's parsers: each input is tried as a layout, an archive, a recording and a scenario. */
#include <setjmp.h>
#include <stdlib.h>
#include "file.h"
#include "scenario.h"

static jmp_buf refused;

/* The linker puts this in place of die(), which is a right answer to bad input. */
_Noreturn void __wrap_die(const char *fmt, ...)
{
	longjmp(refused, 1);
}

static struct buffer copy(const uint8_t *data, size_t size)
{
	struct buffer buffer = { 0 };

	buffer_add(&buffer, data, size);
	return buffer;
}

static void add_nothing(void *arg)
{
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct recording recording;
	static struct records records;
	static struct layout layout;
	struct buffer input = copy(data, size);
	char *path = format("%s/.input", scratch_folder());

	free(layout_parse(&layout, "input", copy(data, size)));
	layout_free(&layout);

	layout = (struct layout){ 0 };
	if (!setjmp(refused))
		layout_import(&layout, "input", copy(data, size), NULL);
	layout_free(&layout);

	layout = (struct layout){ .is_64_bit = true };
	records.nr = 0;
	if (!setjmp(refused))
		recording_read(&layout, &(struct reader){ "input", input.data, size }, &records, true);

	file_write(path, &input);
	recording = (struct recording){ .layout = &layout };
	if (!setjmp(refused))
		scenario_play(path, &layout, scratch_folder(), &recording, add_nothing, NULL);
	free(recording.data.buffer.data);
	layout_free(&layout);
	free(input.data);
	free(path);
	return 0;
}
