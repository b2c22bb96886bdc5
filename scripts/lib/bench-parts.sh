# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The benchmark's parts. Each runs in a folder that holds the two binaries as ./stock and ./patched.

report() { echo "./${2:-patched} report --stdio -i $1/perf.data --kallsyms $1/kallsyms"; }

has_drgn() { "$1" -c 'import _drgn; _drgn._linux_helper_load_proc_kallsyms' 2>/dev/null; }

# A Python that has drgn's loader: the system's, or else Debian trixie's, unpacked.
find_drgn() {
	local root=$BUILD/debian/drgn python
	! has_drgn python3 || { echo python3; return; }
	! has_drgn "$(echo "$root"/usr/bin/python3.*)" || { echo "$root"/usr/bin/python3.*; return; }
	debian_unpack trixie python3-drgn "$root" >&2
	python=$(find "$root/usr/bin" -type f -name 'python3.*' -print -quit)
	debian_relocate "$python" "$root" >&2 && has_drgn "$python" && echo "$python"
}

bench_small() {
	local drgn rows
	drgn=$(HOME=$OWN_HOME find_drgn) || :
	captured amd64
	cmp <(eval "$(report amd64 stock)" | grep -v '^#') <(eval "$(report amd64)" | grep -v '^#') || die "the two reports differ"
	table "A small report on the captured amd64 kallsyms, $(wc -l <amd64/kallsyms) lines"
	rows=(stock "$(report amd64 stock)" patched "$(report amd64)" 'wc -l' 'wc -l amd64/kallsyms')
	[ -z "$drgn" ] || rows+=("drgn's loader, with Python's start" \
		"'$drgn' -c 'import _drgn; _drgn._linux_helper_load_proc_kallsyms(\"amd64/kallsyms\", True)'")
	compare peak_rss "${rows[@]}"
	[ -n "$drgn" ] || printf '\ndrgn is left out: it could not be installed.\n'
}

bench_live() {
	local command
	table "The live /proc/kallsyms, $(wc -l </proc/kallsyms) lines"
	for command in 'kallsyms schedule' 'record -q -N -e cpu-clock --no-bpf-event -o live.data true'; do
		if eval "./stock $command" >/dev/null 2>&1; then
			compare peak_rss "perf ${command%% *}, stock" "./stock $command" patched "./patched $command" \
				'wc -l' 'wc -l /proc/kallsyms'
		else
			echo "| perf ${command%% *} is not permitted here | | | | |"
		fi
	done
}

# growth WHAT SMALL LARGE
growth() { ROUNDS=${ROUNDS:-7} compare peak_rss "$1" "$(report "$2")" 'ten times as many' "$(report "$3")"; }

bench_growth() {
	table 'Growth of patched perf, on reconstructed kernels'
	generated small 260000 0 0
	generated large 2600000 0 0
	growth '260,000 lines' small large
	shuffled small
	shuffled large
	growth '260,000 lines, shuffled' small large
	generated modules-500 260000 500 0
	generated modules-5000 260000 5000 0
	growth '500 modules beside those lines' modules-500 modules-5000
	generated bpf-5000 260000 0 5000
	generated bpf-50000 260000 0 50000
	growth '5,000 BPF programs beside those lines' bpf-5000 bpf-50000
}

# beside_stock INPUT COUNT WHAT: stock and patched perf on that input of bench-inputs.sh, and on ten times as many.
beside_stock() {
	local count command
	table "$3, stock beside patched"
	for count in "$2" $(($2 * 10)); do
		"$1" "$1-$count" "$count"
		command="script -F ip,sym -i $1-$count/perf.data --kallsyms $1-$count/kallsyms"
		eval "./patched $command" >names || die "patched perf fails on $count of: $3"
		! grep -qF '[unknown]' names || die "patched perf leaves samples unnamed on $count of: $3"
		ROUNDS=${ROUNDS:-11} compare peak_rss "$count, stock" "./stock $command" "$count, patched" "./patched $command"
	done
}

bench_trampolines() { beside_stock trampolines 2000 'BPF trampolines'; }
bench_nested() { beside_stock nested 2000 'Symbols nested in one function'; }
bench_sections() { beside_stock sections 1500 'Functions of a .ko, with a section each'; }

bench_bpf() {
	beside_stock programs 5000 'BPF programs that are loaded and unloaded'
	beside_stock replaced_programs 5000 'BPF programs that are replaced one by one'
}

bench_modules() {
	beside_stock modules 1000 'Modules with a sample each'
	beside_stock idle_modules 1000 'Modules without samples'
	beside_stock last_function 5000 "Samples in a module's last function, and lines behind it"
}

bench_huge() {
	local command label
	table 'The same samples in a symbol of three sizes, on patched perf' 'peak address space, MiB'
	huge 4K 1000
	huge 1G 40000000
	huge 1T 10000000000
	for command in 'report --stdio --total-cycles -i @' 'diff -c cycles @ @' \
		'report --stdio --mem-mode --no-branch-stack -i @' 'report --stdio -b -s symbol -i @' 'annotate --stdio2 --skip-missing -i @'; do
		label=${command%% @*}
		ROUNDS=${ROUNDS:-51} compare peak_address_space "\`${label% -i}\`, 4 KiB" "./patched ${command//@/4K/perf.data}" \
			'1 GiB' "./patched ${command//@/1G/perf.data}" '1 TiB' "./patched ${command//@/1T/perf.data}"
	done
}

# quit_ms KEY: how long the TUI of patched perf top takes to end after that key, while objdump is silent.
quit_ms() {
	local terminal=(tmux -f /dev/null -S "$(mktemp -u)") start
	rm -f started ended
	TERM=xterm "${terminal[@]}" new-session -d -x 200 -y 50 \
		"./patched top -d 1 -e cpu-clock:u -p $busy --objdump ./silent; touch ended"
	until [ -e started ] || [ -e ended ]; do sleep 1; "${terminal[@]}" send-keys a || :; sleep 0.2; done 2>/dev/null
	[ -e started ] || { echo 'perf top is not permitted here'; return; }
	start=${EPOCHREALTIME/./}
	"${terminal[@]}" send-keys "$1"
	until [ -e ended ]; do sleep 0.01; done
	echo $(((${EPOCHREALTIME/./} - start) / 1000))
}

bench_quit() {
	local busy
	printf '#!/bin/sh\ntouch started\nexec sleep 30\n' >silent
	chmod +x silent
	"$REPLAY" spin --timeout 60 &
	busy=$!
	printf '\n### Quitting perf top while it annotates\n\n| Key | ms |\n| --- | ---: |\n'
	echo "| q | $(quit_ms q) |"
	echo "| Ctrl-C | $(quit_ms C-c) |"
	kill $busy
}
