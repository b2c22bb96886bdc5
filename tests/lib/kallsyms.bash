# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# kallsyms as people hand it over.

LONGEST=$(printf 'n%.0s' {1..511})

# clean [NAME]: the clean file is left in "kallsyms", and what perf must print in "expected".
clean() {
	cat >layout <<-END
		arch x86_64
		map ffffffff81000000 ffffffff81004000 [kernel.kallsyms]_text
		map ffffffffc0000000 ffffffffc0002000 [disk]
		sym 0000000000000000 A fixed_percpu_data
		sym ffffffff81000000 T _text
		sym ffffffff8100a000 T _etext
		sym ffffffff81001000 T first
		sym ffffffff81002000 t second
		sym ffffffffc0000100 t ${1:-disk_write}	[disk]
		sym ffffffffc0000000 t disk_read	[disk]
		sym ffffffffc0000200 t disk_exit	[disk]
		want ffffffff81001008 first [kernel.kallsyms]
		want ffffffff81002008 second [kernel.kallsyms]
		want ffffffffc0000008 disk_read [disk]
		want ffffffffc0000108 ${1:-disk_write} [disk]
		want ffffffffc0000208 disk_exit [disk]
	END
	stage layout
	awk '$1 == "want" { print $3, "(" $4 ")" }' layout >expected
}

# The same, where perf must be seen to read that file before it is given another form of it.
checked_clean() {
	clean disk_write
	[ "$(names kallsyms)" = "$(<expected)" ] || untestable "this perf misreads even a clean kallsyms, which hides it"
}

names() { timeout "$PATIENCE" "$PERF" script -F ip,sym,dso --kallsyms "$1" 2>messages | awk '{ print $2, $3 }'; }

# show_form FILTER: perf's names with the copy of kallsyms which that line of shell makes.
show_form() {
	bash -c "$1" <kallsyms >copy
	echo "\$ $1 <kallsyms >copy"
	show 'perf script -F ip,sym,dso --kallsyms copy'
}

has_the_names() { same "$(awk '$1 ~ /^ffffffff/ { print $2, $3 }' <<<"$output")" "$(<expected)"; }

# expect_read FILTER...: each of those copies gives the same names as the clean file.
expect_read() {
	local filter
	for filter; do
		show_form "$filter"
		expect has_the_names
	done
}

# reads FILTER...: the file that this command makes of the clean one gives the same names, and no message.
reads() {
	"$@" <kallsyms >form
	same "$(names form)" "$(<expected)"
	same "$(<messages)" ''
}

# refuses CAUSE FILTER...: one message with the file's name and the cause, and no wrong name.
refuses() {
	"${@:2}" <kallsyms >'odd %s file'
	same "$(names 'odd %s file' | cut -d' ' -f1 | uniq)" '[unknown]'
	same "$(wc -l <messages)" 1
	has "$(<messages)" 'odd %s file: '
	has "$(<messages)" "$1"
}
