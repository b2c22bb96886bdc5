# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034,SC2154
# Damaging a recording, and reading one without perf.

# The start of a command line that records a process of our own, with a small buffer that is written often.
RECORD='perf record -N --no-bpf-event -e cpu-clock:u -F 5000 -m 1'
# shellcheck disable=SC2016 # for the recorded shell
BUSY='i=0; while [ $i -lt 30000 ]; do i=$((i + 1)); done'

size_of() { stat -c %s "$1"; }

# header_word FILE OFFSET, for this machine's byte order.
header_word() { echo $(($(od -An -tu8 -j "$2" -N 8 "$1"))); }
data_offset() { header_word "$1" 40; }
data_end() { echo $(($(data_offset "$1") + $(header_word "$1" 48))); }

# unfinish FILE: make it as it was before its writer came back to the header.
unfinish() {
	truncate -s "$(data_end "$1")" "$1"
	dd if=/dev/zero of="$1" bs=1 seek=48 count=8 conv=notrunc status=none
}

# whole_samples FILE [OFFSET]: how many whole sample records follow its header, or that offset.
whole_samples() {
	local start=${2:-$(data_offset "$1")}
	od -An -v -tu2 -w8 -j "$start" "$1" | awk -v left=$(($(size_of "$1") - start)) '
		skip-- > 0 { next }
		$4 < 8 || $4 > left { exit }
		{ left -= $4; skip = $4 / 8 - 1; samples += $1 + $2 == 9 }
		END { print samples + 0 }'
}

# whole_samples_in DIRECTORY
whole_samples_in() {
	local file samples=0
	for file in "$1"/data.*; do samples=$((samples + $(whole_samples "$file" 0))); done
	echo $samples
}

# count_samples [RECORDING]: the last line of the output is how many perf script shows, and the status is perf's.
count_samples() { show "set -o pipefail; perf script -i ${1:-perf.data} -G -F ip | wc -l"; }
counted() { same "${output##*$'\n'}" "$1"; }

needs_threads() { has_option record --threads || moot "this perf has no --threads"; }
needs_json() { has_option 'data convert' --to-json || moot "this perf cannot convert to JSON"; }
needs_zstd() { built_with zstd || moot "this perf cannot decompress"; }

# A reconstructed recording, by that route, with SAMPLES samples of functions that need no compiler.
plain_recording() {
	EDIT='/bpf_prog/d; /^program/a function leaf 100\nfunction middle 100\nfunction main 100' scenario calls "${1:-kallsyms}" "${2:-}"
	SAMPLES=$(awk '$1 == "sample" { n += $2 } END { print n }' scenario)
}

# repaired: perf inject makes whole.data of perf.data, and stock perf reads that many samples in it.
repaired() {
	show 'perf inject -i perf.data -o whole.data'
	expect failed
	show "set -o pipefail; '${STOCK:-perf}' script -i whole.data -G -F ip | wc -l"
	expect succeeded
	expect counted "$1"
}

# The reconstructed inputs below are little-endian, and need old-pipe.bash.

# compressed_record SIZE COMMAND...: a record with a zstd frame (RFC 8878) that stores the SIZE bytes which the command
# prints. Five empty blocks pad it to a multiple of 8.
compressed_record() {
	record_header 81 0 $((32 + $1))
	bytes 6 0x3800fd2fb528
	bytes 3 0 0 0 0 0 $(($1 << 3 | 1))
	"${@:2}"
}

# A pipe with the format of the tracepoint test:point, and two of its samples.
tracepoint_pipe() {
	local page=$'\tfield: u64 timestamp;\toffset:0;\tsize:8;\tsigned:0;\n' format size
	format=$'name: point\nID: 1\nformat:\n\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n\n\nprint fmt: "x"\n'
	{
		printf '\x17\x08Dtracing0.6\0\0\x08' && bytes 4 4096
		printf 'header_page\0' && bytes 8 ${#page} && printf %s "$page"
		printf 'header_event\0' && bytes 8 0 && bytes 4 0 1
		printf 'test\0' && bytes 4 1 && bytes 8 ${#format} && printf %s "$format"
		bytes 4 0 0 0 0
	} >formats
	truncate -s %8 formats
	size=$(size_of formats)
	printf PERFILE2 && bytes 8 16
	record_header 64 0 80 && bytes 4 2 64 && bytes 8 1 1 0x83 0 0 0 0 1
	record_header 66 0 16 && bytes 8 "$size" && cat formats
	pipe_sample 2 0x1111 && pipe_sample 2 0x2222
}
