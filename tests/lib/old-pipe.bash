# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Reconstructed pipes of a perf that sent no header features, little-endian. Each function prints its part.

# bytes SIZE NUMBER...: each number in that many bytes.
bytes() {
	local number i escapes=''
	for number in "${@:2}"; do
		for ((i = 0; i < $1; i++)); do printf -v escapes '%s\\x%02x' "$escapes" $((number >> 8 * i & 255)); done
	done
	printf '%b' "$escapes"
}

# record_header TYPE MISC SIZE
record_header() { bytes 4 "$1"; bytes 2 "$2" "$3"; }

# padded SIZE TEXT
padded() { printf %s "$2"; head -c $(($1 - ${#2})) /dev/zero; }

# The event cpu-clock, whose samples have an address, a thread and a CPU, but no time.
event_attr() { bytes 4 1 64; bytes 8 0 1 0x83 0 0 0 0; }

# The start of a pipe, with that event as the id 1.
pipe_start() {
	printf PERFILE2
	bytes 8 16
	record_header 64 0 80
	event_attr
	bytes 8 1
}

# file_start SIZE: the start of a file instead, for that many bytes of records.
file_start() {
	printf PERFILE2
	bytes 8 104 80 104 80 184 "$1" 0 0 0 0 0 0
	event_attr
	bytes 8 0 0
}

# kernel_map START LENGTH OFFSET NAME
kernel_map() {
	record_header 1 1 136
	bytes 4 -1 0
	bytes 8 "$1" "$2" "$3"
	padded 96 "$4"
}

# pipe_sample MODE ADDRESS [CPU]: MODE is 1 for the kernel, and 2 for a process.
pipe_sample() {
	record_header 9 "$1" 32
	bytes 8 "$2"
	bytes 4 7 7 "${3:-0}" 0
}
