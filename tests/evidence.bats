#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What perf record keeps of the files that ran, and what the readers make of it. All recordings are live.
# shellcheck disable=SC2016 # for the inner shells

load lib/fault
load lib/foreign
load lib/replaced

can_record() {
	needs_patch identify-and-keep-each-sampled-file
	needs cc recording
}

# A command for the workload's shell, which waits until perf record has put that file in the cache.
until_kept() { echo "until find .debug -path \\\"*/$1/*/elf\\\" 2>/dev/null | grep -q .; do sleep 0.02; done"; }

# two_libraries TURNS: recorded_fn.so and rebuilt_fn.so have no build-id, and their work() spins in a function of that name.
two_libraries() {
	local name
	for name in recorded_fn rebuilt_fn; do
		cc -shared -fPIC -Wl,--build-id=none -o $name.so -x c - <<<"static void $name(void) { for (volatile int i = 0; i < $1; i++); } void work(void) { $name(); }"
	done
}

# bats test_tags=proves:identify-and-keep-each-sampled-file
@test "a program keeps its names whatever becomes of its file, with and without a build-id" {
	can_record
	for style in none sha1; do
		new_folder
		two_builds $style
		record bin/work
		for change in 'cp new/work bin/work' 'mv new/work bin/work' 'rm bin/work'; do
			show "$change"
			report_work
			expect keeps_names_in_silence
		done
	done
}

@test "each way to record keeps the identity" {
	can_record
	local ways=('' -N -B --no-buildid-mmap --aio --overwrite --threads -g '--call-graph dwarf')
	! built_with zstd || ways+=(-z)
	two_builds none
	cp bin/work kept
	for way in "${ways[@]}" '-o - >perf.data'; do
		show 'rm -rf .debug perf.data; cp kept bin/work'
		record "$way" bin/work
		show 'cp new/work bin/work'
		report_work
		if [[ $way == -[NB] ]]; then expect refuses_with_one_warning; else expect keeps_names_in_silence; fi
	done
}

@test "each file of --switch-output has its own notes" {
	can_record
	two_builds none
	show 'perf record -q -e cpu-clock:u --switch-output=8K -o perf.data bin/work 300; cp new/work bin/work'
	control "perf record wrote one file only" test "$(compgen -G 'perf.data.*' | wc -l)" -gt 1
	show 'for file in perf.data.*; do perf script -F ip,sym -i $file; done | awk "{ print \$2 }" | sort -u'
	expect prints unknown
	expect not prints rebuilt_fn
}

@test "without the cache, the same code gives names, stripped or not, and other names for it do not" {
	can_record
	needs strip
	two_builds none
	cp bin/work full
	record -N bin/work
	for twin in 'cp full copy' 'strip -x -o copy full' 'strip --strip-debug -o copy full'; do
		show "$twin; mv copy bin/work"
		report_work
		expect keeps_names_in_silence
	done
	show 'cp new/work bin/work'
	report_work --trust-files
	expect refuses_with_one_warning

	show 'strip -o bin/work full'
	record bin/work
	show 'cp full bin/work'
	report_work
	expect keeps_names_in_silence
}

@test "builds that share a path and an inode in one recording each have their own names" {
	can_record
	two_builds none
	record "sh -c \"bin/work; $(until_kept work); cp new/work bin/work; bin/work\""
	names_by_process
	expect same "$output" '1 recorded_fn 2 rebuilt_fn'
	for injection in '' -b --buildid-all --mmap2-buildids --mmap2-buildid-all; do
		show "perf inject $injection -i perf.data -o new.data"
		names_by_process -i new.data
		expect same "$output" '1 recorded_fn 2 rebuilt_fn'
	done
}

@test "perf inject --mmap2-buildid-all gives no build the build-id of another" {
	can_record
	for way in '' -B '-o - >perf.data'; do
		for change in mv cp; do
			new_folder
			two_builds sha1
			if [ "$way" = -B ]; then caught=:; else caught=$(until_kept work); fi
			record --no-buildid-mmap "$way" "sh -c \"bin/work 300; $caught; $change new/work bin/work; bin/work\""
			show "perf inject --mmap2-buildid-all -i perf.data $(output_like "$way")"
			names_by_process -i new.data '2>/dev/null'
			# With -B nothing keeps the first build, so only one process has names.
			expect same "$output" "$(if [ "$way" = -B ]; then echo 1 rebuilt_fn; else echo 1 recorded_fn 2 rebuilt_fn; fi)"
		done
	done
}

@test "perf inject --mmap2-buildid-all gives a file its build-id where the notes agree" {
	can_record
	needs readelf
	two_builds sha1
	record --no-buildid-mmap bin/work
	show 'perf inject --mmap2-buildid-all -i perf.data -o new.data; perf script -i new.data --show-mmap-events | grep "MMAP2.*bin/work"'
	expect prints "<$(readelf -n bin/work | awk '/Build ID/ { print $3 }')>"
}

@test "perf inject --mmap2-buildid-all says once why it adds none to a pipe with notes, and its advice holds" {
	can_record
	needs readelf
	two_builds sha1
	record --no-buildid-mmap '-o - >perf.data' bin/work
	show 'perf inject --mmap2-buildid-all -i - -o new.data <perf.data'
	expect same "$(grep -c 'no build-id.*--no-evidence' <<<"$output")" 1
	for way in --buildid-mmap '--no-buildid-mmap --no-evidence'; do
		record "$way" '-o - >perf.data' bin/work
		show 'perf inject --mmap2-buildid-all -i - -o - <perf.data >new.data; perf script -i new.data --show-mmap-events | grep "MMAP2.*bin/work"'
		expect prints "<$(readelf -n bin/work | awk '/Build ID/ { print $3 }')>"
		expect not prints --no-evidence
	done
}

# modules_id FILE: the id of the loaded modules in its first note, which lies 204 bytes behind the note's type.
modules_id() { od -An -v -tx1 -N20 -j $(($(grep -obaF -m1 DIVE "$1" | sed -n '1s/:.*//p') + 204)) "$1" | tr -d ' \n'; }

@test "perf inject --aslr keeps the identities, but not the hash of the kernel's addresses" {
	can_record
	local zeros=0000000000000000000000000000000000000000
	two_builds none
	record bin/work
	control "the recording has no such id" not same "$(modules_id perf.data)" $zeros
	show 'perf inject --aslr -i perf.data -o new.data; cp new/work bin/work'
	expect same "$(modules_id new.data)" $zeros
	report_work -i new.data
	expect keeps_names_in_silence
}

@test "a file that changed before perf record could look is not given the new identity" {
	can_record
	two_builds none
	# perf is stopped meanwhile.
	record "sh -c 'kill -STOP \$PPID; bin/work; sleep 0.02; cp new/work bin/work; kill -CONT \$PPID'"
	report_work
	expect refuses_with_one_warning
	expect prints --trust-files
	report_work --trust-files
	expect prints rebuilt_fn
}

@test "a program that was upgraded before the recording began has its names" {
	can_record
	two_builds sha1
	record_running='bin/work 60000 & until [ /proc/$!/exe -ef bin/work ]; do :; done; mv new/work bin/work'
	show "$record_running"'; perf record -q -e cpu-clock:u -o perf.data -p $! sleep 0.3; kill $!'
	report_work
	expect keeps_names_in_silence
}

@test "a container's program has its own names after it has exited, and not the host's" {
	can_record
	needs unshare
	unshare -Urm true || skip "this machine allows no user namespace"
	for style in none sha1; do
		new_folder
		two_builds $style
		show 'mv bin image; mv new bin'
		record "unshare -Urm sh -c \"mount --bind image bin; bin/work; $(until_kept work)\""
		show 'rm -r image'
		report_work
		expect keeps_names_in_silence
	done
}

@test "a killed recording has the identity, and the kernel" {
	can_record
	two_builds none
	show 'perf record -q -e cpu-clock:u -o perf.data sh -c "bin/work; until grep -qa DIG1 perf.data; do sleep 0.02; done; kill -KILL \$PPID" & wait'
	show 'cp new/work bin/work'
	report_work
	expect keeps_names_in_silence
	show 'grep -ac "$(uname -r)" perf.data'
	expect succeeded
}

# bats test_tags=proves:note-the-kernel-at-the-start
@test "the vDSO is identified and cached" {
	can_record
	cc -o clock -x c - <<<$'#include <time.h>\nint main(void) { struct timespec t; for (int i = 0; i < 3000000; i++) clock_gettime(CLOCK_MONOTONIC, &t); }'
	record ./clock
	show 'perf buildid-list; find .debug -type f -name vdso'
	expect same "$(grep -cF '[vdso]' <<<"$output")" 2
}

# bats test_tags=proves:say-what-an-archive-lacks
@test "perf archive takes a file without a build-id along, and names one that it lacks" {
	can_record
	needs bzip2 tar
	local archive=${PERF%/*}/src/tools/perf/perf-archive.sh
	two_builds none
	record "sh -c 'bin/work; new/work'"
	show "rm -r .debug$PWD/new; bash '$archive'"
	expect matches_line 'left out.*new/work$'
	show 'rm -r .debug bin; mkdir .debug; tar -xf perf.data.tar.bz2 -C .debug'
	report_work
	expect prints recorded_fn
}

@test "stock perf names as much in our recording, and keeps the notes when it injects" {
	can_record
	two_builds none
	record bin/work
	show "perf inject -b -i perf.data -o ours.data; '$STOCK' inject -i perf.data -o stock.data"
	for file in perf.data ours.data; do
		show "HOME=/nonexistent '$STOCK' report --stdio --comm work --sort sym -i $file"
		expect keeps_names_in_silence
	done
	show 'cp new/work bin/work'
	report_work -i stock.data
	expect keeps_names_in_silence
}

@test "a file that no sample hits is not read, and --purge-all removes the others" {
	can_record
	two_builds none
	cc -shared -fPIC -Wl,--build-id=none -nostartfiles -o idle.so -x c - <<<'void idle(void) {}'
	record 'env LD_PRELOAD=$PWD/idle.so bin/work'
	show 'perf buildid-cache --list'
	expect prints bin/work
	expect not prints idle.so
	show 'perf buildid-cache --purge-all; find .debug ! -type d'
	expect same "$output" ''
}

# The module is made up. It lies over the kernel's text, from its first MiB on, so that real samples hit it.
# bats test_tags=proves:keep-the-kallsyms-of-sampled-modules
@test "a module without a file is named by the kallsyms of its run after it was unloaded" {
	needs_patch keep-the-kallsyms-of-sampled-modules
	needs kernel-samples kernel-symbols dd
	local text size kept
	text=$(running _text) size=$(($(running_length) - (1 << 20)))
	preloadable fake-modules.so
	printf 'made_up %d 0 - Live 0x%x\n' $size $((text + (1 << 20))) >loaded
	show 'ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=./fake-modules.so FAKE_MODULES=loaded perf record -q -e cpu-clock -o perf.data dd if=/dev/zero of=/dev/null bs=1 count=300000 status=none'
	show 'ls .debug/.build-id/*/*/*/kallsyms'
	expect succeeded
	kept=$output
	printf '%x T _text\n%x T _etext\n%x t as_in_this_run\t[made_up]\n' "$text" $((text + 4096)) $((text + (1 << 20))) >"$kept"
	# shellcheck disable=SC2046 # its words
	printf '%x t as_in_this_run\t[made_up]\n' $(seq $((text + (1 << 20) + 4096)) 4096 $((text + size))) >>"$kept"
	rm -f "${kept%/*}/modules"
	show 'perf script -F ip,sym | grep -c as_in_this_run'
	expect succeeded
}

@test "no sample comes before its note, whichever thread on whichever processor is first" {
	can_record
	cat >threads.c <<-'END'
		#include <dlfcn.h>
		#include <pthread.h>
		#include <stdio.h>
		static void (*work[25])(void);
		static void *run(void *unused) { for (int i = 0; i < 25; i++) work[i](); return unused; }
		int main(void) {
			pthread_t other;
			char name[32];
			for (int i = 0; i < 25; i++) sprintf(name, "./lib%d.so", i), work[i] = dlsym(dlopen(name, RTLD_NOW), "work");
			pthread_create(&other, 0, run, 0);
			run(0);
			return pthread_join(other, 0);
		}
	END
	two_libraries 3000000
	show 'cc -pthread threads.c -o threads -ldl; for i in {0..24}; do cp recorded_fn.so lib$i.so; done'
	record ./threads
	show 'for i in {0..24}; do cp rebuilt_fn.so lib$i.so; done; perf script -F ip,sym | grep -o "[a-z]*_fn" | sort -u'
	expect same "$output" recorded_fn
}

@test "a plugin that is written anew and loaded at the same address does not lend its identity to the first" {
	can_record
	cat >host.c <<-'END'
		#include <dlfcn.h>
		#include <signal.h>
		#include <stdlib.h>
		#include <unistd.h>
		int main(void) {
			kill(getppid(), SIGSTOP);
			void *plugin = dlopen("./plugin.so", RTLD_NOW);
			((void (*)(void))dlsym(plugin, "work"))();
			dlclose(plugin);
			system("sleep 0.02; cp rebuilt_fn.so plugin.so");
			dlopen("./plugin.so", RTLD_NOW);
			kill(getppid(), SIGCONT);
			return usleep(300000);
		}
	END
	two_libraries 20000000
	show 'cc host.c -o host -ldl; cp recorded_fn.so plugin.so'
	record ./host
	show 'perf script -F ip,sym,dso | grep plugin.so | sort -u -k 2'
	expect prints unknown
	expect not prints rebuilt_fn
}

@test "a build that only moves lines, or swaps two names, does not get the cached build's" {
	can_record
	two_builds none
	record bin/work
	show "sed -i '1i /* A new line. */' work.c; cc -g -Wl,--build-id=none -DNAME=recorded_fn work.c -o bin/work"
	record bin/work
	report_work --sort srcline
	expect prints "work.c:$(grep -n '^void NAME' work.c | cut -d: -f1)"
	echo 'void A(void) { for (volatile int i = 0; i < 30000000; i++); } void B(void) {} int main(void) { A(); }' >two.c
	for names in 'one other' 'other one'; do
		show "cc -Wl,--build-id=none -DA=${names% *} -DB=${names#* } two.c -o bin/work"
		record bin/work
		report_work
		expect prints "[.] ${names% *}"
	done
}

@test "the copies leave a small disk to the recording" {
	can_record
	needs unshare
	unshare -Urm true || skip "this machine allows no user namespace"
	two_builds none
	mkdir small
	show "unshare -Urm sh -c 'mount -t tmpfs -o size=64m none small && { echo \$\$ >pid; exec sleep 60; }' >/dev/null 2>&1 &
		until [ -s pid ]; do sleep 0.02; done
		small=/proc/\$(cat pid)/root\$PWD/small
		HOME=\$small perf record -q -e cpu-clock:u -o perf.data bin/work; find \$small -name '44494731*' | wc -l; kill \$!"
	expect same "$output" 0
	report_work
	expect keeps_names_in_silence
}

@test "a long recording has its rounds, so that a reader need not hold all of it" {
	can_record
	two_builds none
	record -m 8 bin/work 1000
	show "perf report --stats | awk '/FINISHED_ROUND/ { print \$3 }'"
	expect test "$output" -ge 4
}
