# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# Real recordings of a small program, whose file then changes.

# two_builds BUILD-ID-STYLE: bin/work spends its time in recorded_fn(), and new/work has rebuilt_fn() in its place.
# Their code is the same. Each runs for 20 ms of processor time, or for as many as its argument says.
two_builds() {
	cat >work.c <<-'END'
		#include <stdlib.h>
		#include <time.h>
		volatile long sum;
		void NAME(long ms) { while (clock() < CLOCKS_PER_SEC / 1000 * ms) for (int i = 0; i < 200000; i++) sum += i; }
		int main(int argc, char **argv) { NAME(argc > 1 ? atol(argv[1]) : 20); return 0; }
	END
	mkdir bin new
	show "cc -g -Wl,--build-id=$1 -DNAME=recorded_fn work.c -o bin/work"
	show "cc -g -Wl,--build-id=$1 -DNAME=rebuilt_fn work.c -o new/work"
}

# record ARGUMENT...: of perf record, as they are typed in a shell.
record() {
	show "HOME=\$PWD perf record -q -e cpu-clock:u -o perf.data $*"
	control "this perf cannot record" test -s perf.data
}

# record_bare ARGUMENT...: a recording that has only the kernel's own records, as stock perf writes it.
record_bare() {
	if STOCK='' has_option record --no-evidence; then record --no-evidence "$@"; else record "$@"; fi
}

# The option with which the maps have inodes for all files, if this perf needs one.
by_inode() { ! STOCK='' has_option record --buildid-mmap || echo --no-buildid-mmap; }

# report_work [OPTION...]
report_work() { show "HOME=\$PWD perf report --stdio --comm work --sort sym --percent-limit 5 $*"; }

# warnings: how many lines of the last output name the program's path.
warnings() { grep -c "bin/work " <<<"$output" || :; }

# The recorded function has its name, and perf has nothing to say of its file.
keeps_names_in_silence() { prints recorded_fn && not prints rebuilt_fn && same "$(warnings)" 0; }
# It has no name, and perf says why, once.
refuses_with_one_warning() { not prints _fn && same "$(warnings)" 1; }

# names_by_process: each pair of a function of ours and a number, which counts the processes in their order.
names_by_process() {
	show "HOME=\$PWD perf script -F pid,ip,sym $* | awk '\$3 ~ /_fn\$/ { if (!(\$1 in n)) n[\$1] = ++all; print n[\$1], \$3 }' | sort -u | xargs"
}

# output_like OPTIONS: how perf inject writes new.data in the form that those options of perf record gave. A pipe's
# feature records are not padded, and UBSan stops at their addresses if they are read from an ordinary file.
output_like() { if [[ $1 == *'-o -'* ]]; then echo '-o - >new.data'; else echo '-o new.data'; fi; }
