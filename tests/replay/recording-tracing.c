// SPDX-License-Identifier: GPL-2.0-only
/* The description of a recording's tracepoints, which have only the common fields. */
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include "recording.h"

static void put_sized(struct writer *out, const char *text)
{
	put(out, strlen(text), 8);
	buffer_add(&out->buffer, text, strlen(text));
}

/* @event is named "system:event". */
static void put_system(struct writer *out, const struct event *event)
{
	size_t length = strcspn(event->name, ":");
	char *text = format("name: %s\nID: %llu\nformat:\n"
			    "\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n"
			    "\tfield:int common_pid;\toffset:4;\tsize:4;\tsigned:1;\n\n\n"
			    "print fmt: \"hit\"\n",
			    event->name + length + !!event->name[length],
			    (unsigned long long)event->config);

	buffer_add(&out->buffer, event->name, length);
	put(out, 0, 1);
	put(out, 1, 4);
	put_sized(out, text);
	free(text);
}

void put_tracing_data(struct writer *out, const struct recording *recording)
{
	size_t nr = 0;

	put_text(out, "\027\010\104tracing0.5", 1);
	put(out, out->big_endian, 1);
	put(out, recording->layout->is_64_bit ? 8 : 4, 1);
	put(out, recording->layout->page_size, 4);
	put_text(out, "header_page", 1);
	put_sized(out, "\tfield: u64 timestamp;\toffset:0;\tsize:8;\tsigned:0;\n"
		       "\tfield: local_t commit;\toffset:8;\tsize:8;\tsigned:1;\n"
		       "\tfield: char data;\toffset:16;\tsize:4080;\tsigned:1;\n");
	put_text(out, "header_event", 1);
	put_sized(out, "");
	/* No events of ftrace's own. */
	put(out, 0, 4);
	FOR_EACH(event, recording->events)
		nr += event->type == PERF_TYPE_TRACEPOINT;
	put(out, nr, 4);
	FOR_EACH(event, recording->events) {
		if (event->type == PERF_TYPE_TRACEPOINT)
			put_system(out, event);
	}
	/* No kallsyms, and no printk formats. */
	put(out, 0, 8);
}
