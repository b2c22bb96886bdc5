#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Modules that are installed as .ko.zst are not read
# Harm: other
# Who: Anyone whose distribution compresses its modules with zstd.
# Cause: perf has decompressors for .ko.gz and .ko.xz only.
# Risk: These patches reach every command that reads a module's file, and the names under which perf record notes modules.
# Risk: A mistake would show as a module without names, or as one that is recorded under a wrong path.
# Bases: all
# Requires: zstd
# Patch: add-zstd-decompression-of-a-file
# Patch: read-modules-that-are-compressed-with-zstd

load ../lib/fault

# module_as NAME [BUILD-ID]: a reconstructed recording of a module with that name, which kallsyms lacks.
# Its file is left as "plain".
module_as() {
	built_with zstd || skip "this perf was built without zstd"
	fresh_folder
	printf '%s\n' 'arch x86_64' 'map ffffffff81000000 ffffffff81004000 [kernel.kallsyms]_text' \
		'map ffffffffc0000000 ffffffffc0010000 /packeds.ko' 'sym ffffffff81000000 T _text' 'sym ffffffff81004000 T _etext' \
		"elf [packeds] 1 3e 0 ${2:--}" 'section 1 6 0 100 8000 10 0 .text' 'elfsym 0 0 100 2 0 disk_read' \
		'elfsym 0 100 100 2 0 disk_write' 'want ffffffffc0000110 disk_write *' >layout
	stage --route ko-alone layout
	mv packeds.ko plain
	# perf-replay would drop a suffix, so the name goes in afterwards, in place of one as long.
	sed -i "s|/proc/self/cwd/packeds\\.ko|$1|g" perf.data
}

# The build-id that reads as twenty a's, and the file "note", which holds it as the kernel shows it.
ID=$(printf '61%.0s' {1..20})
write_note() { printf '\4\0\0\0\24\0\0\0\3\0\0\0GNU\0aaaaaaaaaaaaaaaaaaaa' >note; }

names() { CPU=5 show "HOME=\$PWD perf script -F ip,sym $OPTIONS"; }

# bats test_tags=proves:read-modules-that-are-compressed-with-zstd
@test "a .ko.zst names its module's samples" {
	module_as /proc/self/cwd/mod.ko.zst
	show 'zstd -q plain -o mod.ko.zst'
	names
	expect prints disk_write
}

# bats test_tags=ours
@test "every frame of a .ko.zst is read, and a damaged one is given up" {
	module_as /proc/self/cwd/mod.ko.zst
	show 'printf "P*M\030\0\0\0\0" >whole; split -b 9000 --filter="zstd -q" plain >>whole; cp whole mod.ko.zst'
	LEAKS=1 names
	expect prints disk_write
	for damage in 'head -c -1' 'head -c 30' 'tr a-z b-za'; do
		show "$damage <whole >mod.ko.zst"
		names
		expect succeeded
		expect prints '[unknown]'
	done
}

# bats test_tags=ours
@test "a module that was recorded as [name] is read from its compressed copy in the cache" {
	needs x86-64 objcopy
	module_as "[mod]$(printf '\\x00%.0s' {1..20})" "$ID"
	write_note
	objcopy --add-section .note.gnu.build-id=note plain
	mkdir -p ".debug/.build-id/61/${ID:2}"
	show "zstd -q plain -o .debug/.build-id/61/${ID:2}/elf"
	names
	expect prints disk_write
}

# A guest's files stand in for /proc and /lib/modules.
# bats test_tags=ours
@test "perf record notes a module's build-id, but no .ko.zst path, which an older perf would take for the kernel" {
	needs x86-64 objcopy recording
	module_as /proc/self/cwd/mod.ko.zst
	mkdir -p guests/1/{proc,lib/modules/9.9,sys/module/mod/notes}
	cp plain guests/1/lib/modules/9.9/other.ko
	write_note
	objcopy --add-section .note.gnu.build-id=note plain
	zstd -q plain -o guests/1/lib/modules/9.9/mod.ko.zst
	cp note guests/1/sys/module/mod/notes/.note.gnu.build-id
	sed -n 's/^sym //p' layout >guests/1/proc/kallsyms
	echo 'Linux version 9.9 (reconstructed)' >guests/1/proc/version
	printf '%s 4096 0 - Live 0xffffffffc00%s0000\n' mod 0 other 1 >guests/1/proc/modules
	show "perf kvm --guest --guestmount=guests record -q -N --buildid-all -e cpu-clock:u -o perf.data true"
	control "the guest's modules were not recorded" grep -qa /other.ko perf.data
	expect grep -qaF '[mod]' perf.data
	expect grep -qa 'a\{20\}' perf.data
	expect not grep -qa '/mod\.ko\.zst' perf.data
}
