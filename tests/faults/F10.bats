#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Symptom: Samples in a stripped Go program have no names
# Harm: other
# Who: Anyone who profiles a Go program that was stripped, as those of distributions are.
# Cause: perf does not read .gopclntab, in which the program keeps the name and the start of each function.
# Risk: The patch reaches each command that loads the symbols of a stripped Go program, and no other file.
# Risk: A mistake would show as the name of another function of that program.
# Bases: >6.12
# Unmended: <=6.12
# Requires: go-names x86-64 go cc objcopy objdump readelf
# Patch: name-a-stripped-go-program-from-gopclntab

# The programs are built here, and their recordings are reconstructed. The truth is .symtab, before it is stripped.
load ../lib/fault
load ../lib/user

needs_go_names() { needs_patch name-a-stripped-go-program-from-gopclntab; }

# go_program [OPTION...]: "work" is stripped, and has samples at both ends of a function and in two others.
go_program() {
	local size
	fresh_folder
	cat >work.go <<-'END'
		package main
		type T struct{ n int }
		//go:noinline
		func (t *T) spin() { for ; t.n > 0; t.n-- { println(t.n) } }
		func main() { (&T{3}).spin() }
	END
	GOCACHE=$BATS_FILE_TMPDIR/go GOTOOLCHAIN=local GOPROXY=off GOFLAGS='' go build "$@" -o work work.go
	size=$(readelf -sW work | awk '$NF == "main.(*T).spin" { print $3 }')
	sample_in work 'main.(*T).spin' "main.(*T).spin+$(printf %x $((size - 1)))" main.main runtime.mallocgc+8
	objcopy --strip-all work
}

expect_go_names() {
	show 'perf script -F ip,sym'
	expect names_are 'main.(*T).spin' 'main.(*T).spin' main.main runtime.mallocgc
}

# bats test_tags=proves:name-a-stripped-go-program-from-gopclntab
@test "a stripped Go program has its names, also where C code comes before Go's" {
	go_program -ldflags=-w
	expect_go_names
	go_program -ldflags='-w -linkmode=external'
	expect_go_names
}

# bats test_tags=ours, proves:tell-gopclntab-as-the-source-of-a-name
@test "symsrc tells the table, and one that is damaged or of another version gives no name" {
	go_program -ldflags=-w
	show 'perf script -F ip,symsrc'
	expect names_are gopclntab:inferred{,,,}

	local table entries record at
	table=$(section_offset work .gopclntab)
	entries=$((table + $(od -An -tu8 -j$((table + 64)) -N8 work)))
	record=$((entries + $(od -An -tu4 -j$((entries + 84)) -N4 work)))
	mv work whole
	# The magic number, the count, and of one function its start, the place of its record, and that of its name.
	for at in $table $((table + 8)) $((entries + 80)) $((entries + 84)) $((record + 4)); do
		cp whole work
		overwrite work "$at" '\xfa\xff\xff\xff'
		show 'perf script -F ip,sym'
		expect succeeded
		expect names_are '[unknown]'{,,,}
	done
}
