# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# Real recordings of a small program, whose file then changes.

# two_builds BUILD-ID-STYLE: bin/work spends its time in recorded_fn(), and new/work has rebuilt_fn() in its place.
two_builds() {
	cat >work.c <<-'END'
		#include <time.h>
		volatile long sum;
		void NAME(void) { while (clock() < CLOCKS_PER_SEC / 50) for (int i = 0; i < 200000; i++) sum += i; }
		int main(void) { NAME(); return 0; }
	END
	mkdir bin new
	show "cc -g -Wl,--build-id=$1 -DNAME=recorded_fn work.c -o bin/work"
	show "cc -g -Wl,--build-id=$1 -DNAME=rebuilt_fn work.c -o new/work"
}

# record_work [OPTION]: the pause keeps what follows out of the recording's last tick of the clock.
record_work() {
	show "HOME=\$PWD perf record -q -e cpu-clock:u -o perf.data ${1:-} bin/work; sleep 0.05"
	control "this perf cannot record" test -s perf.data
}

# report_work [OPTION...]
report_work() { show "HOME=\$PWD perf report --stdio --comm work --sort sym --percent-limit 5 $*"; }

# warnings: how many lines of the last output name the program's path.
warnings() { grep -c "bin/work " <<<"$output" || :; }

# The recorded function has its name, and perf has nothing to say of its file.
keeps_names_in_silence() { prints recorded_fn && same "$(warnings)" 0; }
