# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Probes of reading kallsyms.

# reads FILTER [NAME]: with that filter's copy of kallsyms, the module's function has its name.
reads() {
	printf '%s\n' 'arch x86_64' 'map ffffffff81000000 ffffffff81004000 [kernel.kallsyms]_text' \
		'map ffffffffc0000000 ffffffffc0001000 [disk]' 'sym ffffffff81000000 T _text' \
		'sym ffffffff81004000 T _etext' $'sym ffffffffc0000000 t disk_read\t[disk]' \
		"sym ffffffffc0000100 t ${2:-disk_write}"$'\t[disk]' $'sym ffffffffc0000200 t disk_exit\t[disk]' \
		'want ffffffff81000008 _text *' 'want ffffffffc0000108 disk_write *' >"$PROBE_FOLDER/.layout"
	stage "$PROBE_FOLDER/.layout"
	show "$1 <kallsyms >copy; perf script -F ip,sym,dso --kallsyms copy" && [[ $OUT == *" ${2:-disk_write} ([disk])" ]]
}

R1() { reads "sed 's/\$/\\r/'" && reads "sed 's/^/  /'"; }
R2() { reads "sed /disk_read/G"; }
R3() { reads expand; }
R4() { reads cat "$(printf 'n%.0s' {1..511})"; }

R5() {
	needs strace
	perf kallsyms schedule >/dev/null 2>&1 || untestable "perf kallsyms cannot read this machine's symbols"
	show "ASAN_OPTIONS=detect_leaks=0 strace -e trace=openat perf kallsyms schedule 2>&1 | grep -c '\"/proc/kallsyms\"'" ||
		untestable "strace is not permitted here"
	[ "$OUT" = 1 ]
}
