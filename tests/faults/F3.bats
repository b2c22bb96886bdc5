#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: The samples of a process whose main thread has exited have no names
# Harm: other
# Who: Anyone who profiles a program whose main thread ends before the others.
# Cause: perf reads only the main thread's maps, which are then empty. Later versions also forget the maps when that thread
# Cause: exits, so that a thread which starts afterwards has none.
# Risk: These patches reach how perf record and perf top learn of running processes, and the maps of each new thread.
# Risk: A mistake would show as [unknown] for a process that was running before, or as its maps recorded twice.
# Bases: all
# Requires: cc recording
# Patch: read-the-maps-of-a-process-whose-main-thread-has-exited
# Patch: keep-the-maps-for-a-thread-that-starts-after-the-main-one-exits

load ../lib/fault

# A second thread waits for the main one to end. With an argument it then works, and else it starts a third that does.
program() {
	cat >leaves.c <<-'END'
		#include <pthread.h>
		#include <unistd.h>
		static pthread_t first;
		static long turns = 50000000;
		__attribute__((noipa)) void *work(void *arg) { for (volatile long i = 0; i != turns; i++); _exit(0); }
		static void *second(void *arg) {
			pthread_t third;
			pthread_join(first, 0);
			if (!arg) { usleep(100000); pthread_create(&third, 0, work, 0); pthread_join(third, 0); }
			turns = -1;
			alarm(180);
			return work(0);
		}
		int main(int argc, char **argv) { pthread_t t; first = pthread_self(); pthread_create(&t, 0, second, argv[1]); pthread_exit(0); }
	END
	cc -O1 -pthread -o leaves leaves.c
}

mostly_work() {
	show "perf script -F ip,sym | awk '{ print \$2 }' | sort | uniq -c | sort -rn"
	expect matches '^ *[0-9]+ work'
}

# bats test_tags=proves:read-the-maps-of-a-process-whose-main-thread-has-exited
@test "perf record attaches to such a process, or to one of its threads" {
	local target start=$SECONDS
	program
	./leaves forever 3>&- &
	WORK_PID=$!
	until grep -q '^State:.Z' /proc/$WORK_PID/status; do
		[ $((SECONDS - start)) -lt "$PATIENCE" ] || broken "the main thread did not exit"
		sleep 0.02
	done
	for target in "-p $WORK_PID" "-t $(find /proc/$WORK_PID/task -mindepth 1 -maxdepth 1 ! -name $WORK_PID -printf %f)"; do
		# It records until the thread has run, however busy the machine is.
		show "perf record -q -N -o perf.data -e cpu-clock:u $target -- sh -c 'ran() { cut -d\" \" -f14 /proc/$WORK_PID/stat; }; end=\$((\$(ran) + 5)); while [ \$(ran) -lt \$end ]; do sleep 0.05; done'"
		control "this perf cannot record" succeeded
		mostly_work
	done
}

# bats test_tags=proves:keep-the-maps-for-a-thread-that-starts-after-the-main-one-exits
@test "a thread that starts after the main one has exited has names" {
	program
	show 'perf record -q -N -o perf.data -e cpu-clock:u ./leaves'
	control "this perf cannot record" succeeded
	mostly_work
}
