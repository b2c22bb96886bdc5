# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A fake sysfs of 12 CPUs from a file in tests/topologies. Documentation/scenarios.md has the format.

# The encodings are those posted for Alder Lake's cpu_core.
declare -gA ENCODINGS=([mem-loads]='event=0xcd,umask=0x1,ldlat=3' [mem-stores]='event=0xcd,umask=0x2'
	[mem-loads-aux]='event=0x03,umask=0x82')

# fake_pmu NAME TYPE CPUS EVENT...
fake_pmu() {
	local folder=$SYSFS_PATH/devices/$1 event
	mkdir -p "$folder"/{events,format} "$SYSFS_PATH/bus/event_source/devices"
	ln -s "../../../devices/$1" "$SYSFS_PATH/bus/event_source/devices"
	echo "$2" >"$folder/type"
	case $1 in
	cpu_*) echo "$3" >"$folder/cpus" ;;
	uncore_*) echo "$3" >"$folder/cpumask" ;;
	esac
	echo config:0-7 >"$folder/format/event"
	echo config:8-15 >"$folder/format/umask"
	echo config1:0-15 >"$folder/format/ldlat"
	for event in "${@:4}"; do echo "${ENCODINGS[$event]}" >"$folder/events/$event"; done
}

# fake_sysfs FILE: in the folder "sys". It also sets ASKS and LEFT_OUT.
fake_sysfs() {
	local line i
	export SYSFS_PATH=$PWD/sys
	ASKS='' LEFT_OUT=''
	rm -rf sys
	mkdir -p sys/devices/system/cpu
	echo 0-11 | tee sys/devices/system/cpu/{online,possible,present} >/dev/null
	# shellcheck disable=SC2034 # for the caller
	while read -r -a line; do
		case ${line[0]} in
		pmu) fake_pmu "${line[@]:1}" ;;
		uncore) for ((i = 0; i < line[1]; i++)); do fake_pmu "uncore_cbox_$i" $((20 + i)) 0; done ;;
		asks) ASKS+=${line[1]}$'\n' ;;
		left-out) LEFT_OUT=${line[1]} ;;
		esac
	done <"$1"
}
