#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# perf record copies JIT maps into the recording, with their times. These are real recordings of scenarios/jit.c.

load lib/fault

# record_jit [RECORD-OPTION...] -- STEP...
record_jit() {
	needs_patch keep-jit-maps-in-the-recording
	needs x86-64 recording cc
	# shellcheck disable=SC2034 # teardown reads it
	RECORDS_HERE=1
	[ -e jit ] || cc -O1 -o jit "$SCENARIOS/jit.c"
	show "ulimit -f 20000; timeout $PATIENCE perf record -q -e cpu-clock:u -F 997 -o perf.data $*"
	control "this perf cannot record" succeeded
}

remove_maps() { xargs rm -f <maps; }

# verdicts [SCRIPT-OPTION...]: show each function that ran with each name that its samples have, as in 1=f1.
verdicts() {
	show "perf script -F ip,sym $* | sed -nE 's/^ +100000(.). /\\1=/p' | sort -u | paste -sd' '"
}

# The samples of each function have its name, but for those that are in doubt.
named() { same "$(tail -n 1 <<<"$output" | tr ' ' '\n' | grep -vF '[unknown]' | paste -sd' ')" "$1"; }

# bats test_tags=proves:keep-jit-maps-in-the-recording
@test "a sample has the name that held at its time, also once the map has gone and after perf inject" {
	record_jit -g -- ./jit name1 run1 noted1 run1 name2 noted2 run2 name3 noted3 run3
	remove_maps
	verdicts -G
	expect named '1=f1 2=f2 3=f3'
	expect not matches '3=.unknown'
	show 'perf inject -b -i perf.data -o new.data'
	LEAKS=1 verdicts -G -i new.data
	expect named '1=f1 2=f2 3=f3'
	show 'perf report --stdio --no-children -g none --sort sym | grep -c " f[123]"'
	expect matches_line '^3$'
	show 'perf report --stdio --no-children -g folded,0 --sort dso'
	expect matches_line '% .*f2'
	expect matches_line '% .*f3'
	[ -n "${STOCK:-}" ] || return 0
	show "$STOCK script -F ip"
	expect succeeded
}

@test "perf inject --aslr drops the map, which has the real addresses" {
	record_jit -- ./jit name1 run1 noted1 run1
	remove_maps
	control "the recording has no line of the map" grep -qa '10000000 100 f1' perf.data
	for output_to in '-o new.data' '-o - >new.data' '-b -o new.data'; do
		show "rm -f new.data; perf inject --aslr -i perf.data $output_to"
		expect succeeded
		expect not grep -qa '10000000 100 f1' new.data
	done
}

@test "the map travels through a pipe, with compression, and for code in a memfd" {
	record_jit -o - -- ./jit name1 run1 noted1 run1 name2 noted2 run2 '>perf.data'
	remove_maps
	verdicts -i - '<perf.data'
	expect named '1=f1 2=f2'
	fresh_folder
	MEMFD=1 record_jit -z -- ./jit name1 run1 noted1 run1 name2 noted2 run2
	remove_maps
	verdicts
	expect named '1=f1 2=f2'
}

@test "a killed recorder leaves the lines so far, and each switched file has them all" {
	record_jit -- ./jit name1 run1 noted1 run1 name2 noted2 "'!cp perf.data own.data'"
	remove_maps
	verdicts -i own.data
	expect named 1=f1
	fresh_folder
	# shellcheck disable=SC2016
	record_jit --switch-output -- ./jit name1 run1 noted1 \
		\''!kill -USR2 $(cut -d" " -f4 /proc/$PPID/stat); until [ -e perf.data.2* ]; do sleep 0.02; done'\' run1
	remove_maps
	for file in perf.data.2*; do
		verdicts -i "$file"
		expect same "$output" 1=f1
	done
}

@test "a child has its parent's line from before the fork, then its own, and never a later one of its parent" {
	record_jit -- ./jit name1 run1 noted1 fork run1 name2 run2 noted2 run2 exit name3 noted3 run3
	remove_maps
	verdicts
	expect named '1=f1 2=f2 3=f3'
	fresh_folder
	record_jit -- ./jit fork name2 run2 noted2 run2 exit name3
	remove_maps
	verdicts
	expect same "$output" 2=f2
}

@test "a map that is dumped at the end, or after the recording, names the samples before" {
	record_jit -- ./jit run1 dump1
	mv "$(head -n 1 maps)" jit.map
	verdicts
	expect same "$output" 1=f1
	fresh_folder
	# shellcheck disable=SC2016
	record_jit -- ./jit run1 \''!echo /tmp/perf-$PPID.map >maps'\'
	echo '10000000 100 f1' >"$(<maps)"
	verdicts
	remove_maps
	expect same "$output" 1=f1
}

@test "between two dumps that differ, and while a line may be in a buffer, a sample has no name" {
	record_jit -- ./jit dump1 run1 noted1 run2 dump3 noted3 run3
	remove_maps
	verdicts
	expect named 3=f3
	expect prints --trust-files
	fresh_folder
	record_jit -- ./jit half1 run1 noted1 run2 "'!sleep 0.2'" rest2 noted2 run2
	remove_maps
	verdicts
	expect named 2=f2
}

@test "a map that is older than the process names nothing, and one that is written after its end changes nothing" {
	# shellcheck disable=SC2016
	record_jit -- ./jit \''!m=/tmp/perf-$PPID.map; echo $m >maps; echo 10000000 100 f9 >$m; touch -d -7days $m'\' run1 noted9
	verdicts
	expect prints 'is older than the process'
	expect matches_line '^1=\[unknown\]$'
	verdicts --trust-files
	remove_maps
	expect same "$output" 1=f9
	fresh_folder
	record_jit -- ./jit name1 run1
	echo '10000000 100 f2' >"$(head -n 1 maps)"
	verdicts
	remove_maps
	expect same "$output" 1=f1
}

@test "the map of a container is kept, with the lines of its last moment" {
	needs_patch keep-jit-maps-in-the-recording
	needs unshare
	unshare -Urmpf true || skip "this machine allows no user namespace"
	record_jit -- unshare -Urmpf sh -c "'mount -t tmpfs none /tmp; exec ./jit name1 run1 noted1 name2 noted2 run2 name3'"
	verdicts
	expect named '1=f1 2=f2'
	expect grep -qa '10000000 100 f3' perf.data
}

@test "a link in place of the map is not copied" {
	echo '10000000 100 private_text' >private
	for link in 'ln -s' ln; do
		record_jit -- ./jit "'!m=/tmp/perf-\$PPID.map; echo \$m >maps; cp private \$m.0; echo \$m.0 >>maps; $link \$m.0 \$m'" run1
		remove_maps
		expect not grep -qa 'private_text' perf.data
	done
	record_jit -- ./jit name1 run1
	remove_maps
	expect grep -qa '10000000 100 f1' perf.data
}

@test "a large map counts towards no limit on the size, and a file that is no map is not copied" {
	# shellcheck disable=SC2016 # for the workload's shell
	local to_map='>>/tmp/perf-$PPID.map'
	record_jit --max-size=200K -- ./jit "'!seq -f \"%.0f 1 filler\" 500000 540000 $to_map'" name1 run1 noted1 run1 name2 noted2 run2
	remove_maps
	verdicts
	expect named '1=f1 2=f2'
	record_jit -- ./jit "'!printf \"%s:secret\\\\n\" a $to_map'" name1 run1 run1 run1
	remove_maps
	expect not grep -qa a:secret perf.data
}

@test "a pipe's reader finds a map that is written at exit, as the samples wait for the end of a round" {
	record_jit -o - -- ./jit run1 run1 run1 run1 run1 run1 dump1 '| perf script -i - -F ip,sym >names'
	remove_maps
	expect not grep '^ *1000001.*unknown' names
	expect grep -q ' f1' names
}
