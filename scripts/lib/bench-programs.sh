# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The benchmark's parts on large programs, with their inputs.

# The folder with the libraries of the Rust toolchain, which are the largest real ones at hand.
rust_sysroot() {
	command -v rustc >/dev/null || "$TOP/scripts/deps" rustc >&2
	HOME=$OWN_HOME rustc --print sysroot
}

# sampled FOLDER FILE [COUNT]: a sample in that many functions of the file, or in each. "addresses" lists them.
sampled() {
	local table=--debug-syms type offset address
	mkdir "$1"
	ln -s "$(realpath "$2")" "$1/library"
	readelf -SW "$2" | grep -c ' SYMTAB ' >/dev/null || table=--dynamic
	nm $table -p -S -t d --defined-only "$2" | awk '$3 ~ /^[tTW]$/ && $2 > 0 && !seen[$1]++ { print $1 + 0 }' >"$1/functions"
	readelf -lW "$2" | while read -r type offset address _; do
		[ "$type" != LOAD ] || echo $((address)) $((address - offset))
	done >"$1/segments"
	shuf --random-source="$2" ${3:+-n "$3"} "$1/functions" >"$1/addresses"
	# The whole file is mapped at the address 0, so a sample's address is its offset.
	printf 'pid 3fffff0\nmap 0 %x 0 0 /proc/self/cwd/%s/library\n' "$(stat -Lc %s "$2")" "$1" >"$1/process"
	awk 'NR == FNR { start[++segments] = $1; shift[segments] = $2; next }
		{ for (i = segments; start[i] > $1; i--); printf "sample %x\n", $1 - shift[i] }' "$1/segments" "$1/addresses" >>"$1/process"
	"$REPLAY" process "$1/process" "$1/perf.data"
	: >"$1/kallsyms"
}

# many_functions FOLDER COUNT: 1,000 samples in a reconstructed C++ library of that many functions.
many_functions() {
	awk -v count="$2" 'BEGIN {
		print ".text"
		for (i = 0; i < count; i++) {
			name = sprintf("_ZN7product9component12Class%07d6methodERKSt6vectorIiSaIiEE", i * 7919 % count)
			printf ".type %s, %%function\n%s: .fill 16\n.size %s, 16\n", name, name, name
		}
	}' | cc -nostdlib -shared -x assembler -o "$1.so" -
	sampled "$1" "$1.so" 1000
}

# same_names FOLDER: stock and patched perf name every sample there, and alike.
same_names() {
	./stock script -F ip,sym -i "$1/perf.data" >"$1/names"
	! grep -qF '[unknown]' "$1/names" || die "the samples of $1 are not all in functions"
	./patched script -F ip,sym -i "$1/perf.data" | cmp - "$1/names" || die "the names in $1 differ"
}

bench_libraries() {
	local sysroot library name
	sysroot=$(rust_sysroot)
	command -v llvm-symbolizer >/dev/null || "$TOP/scripts/deps" llvm
	while read -r library; do
		name=$(basename "$library" | sed 's/[-.].*//')
		sampled "$name" "$library" 1000
		same_names "$name"
		table "1,000 samples in $name, which has $(wc -l <"$name/functions") functions"
		compare peak_rss stock "$(report "$name" stock)" patched "$(report "$name")" \
			'llvm-symbolizer --no-inlines' "llvm-symbolizer --no-inlines --obj=$name/library @$name/addresses"
		sampled "all-$name" "$library"
		same_names "all-$name"
		table "A sample in every function of $name"
		ROUNDS=${ROUNDS:-5} compare peak_rss stock "$(report "all-$name" stock)" patched "$(report "all-$name")"
	done < <(ldd "$sysroot/bin/rustc" | awk '$1 ~ /^lib(LLVM|rustc_driver)/ { print $3 }')
}

bench_functions() {
	table 'Growth of patched perf, on reconstructed C++ libraries'
	many_functions some 100000
	many_functions many 1000000
	growth '100,000 functions' some many
}

# unnamed_functions FOLDER COUNT: 1,000 samples in a reconstructed stripped library of that many functions.
unnamed_functions() {
	awk -v count="$2" 'BEGIN {
		for (i = 0; i < count; i++)
			printf ".section .text.%s, \"ax\"; .type f%d, %%function; f%d: .cfi_startproc; .fill 64; .cfi_endproc; .size f%d, 64\n",
				i % 8 ? "hot" : "unlikely", i, i, i
	}' | cc -nostdlib -shared -Wl,--eh-frame-hdr -x assembler -o "$1.so" -
	sampled "$1" "$1.so" 1000
	strip "$1.so"
}

bench_stripped() {
	local count
	for count in 10000 100000; do
		unnamed_functions "stripped$count" $count
		table "1,000 samples in a stripped library of $count functions"
		compare peak_rss stock "$(report "stripped$count" stock)" patched "$(report "stripped$count")"
	done
}

bench_compiler() {
	local command='report --stdio -i rustc.data'
	cat >words.rs <<-'END'
		use std::{collections::BTreeMap, collections::HashMap, io};
		fn main() -> io::Result<()> {
		    let mut counts = HashMap::new();
		    for word in io::read_to_string(io::stdin())?.split_whitespace() {
		        *counts.entry(word.to_lowercase()).or_insert(0u32) += 1;
		    }
		    println!("{:#?}", counts.into_iter().collect::<BTreeMap<_, _>>());
		    Ok(())
		}
	END
	if ! ./stock record -q -N -e cpu-clock:u -o rustc.data -- "$(rust_sysroot)/bin/rustc" -O -g --emit=obj words.rs; then
		printf '\nrustc is left out: it could not be recorded.\n'
		return
	fi
	table "A real recording of rustc, $(./stock script -F ip -i rustc.data | wc -l) samples"
	compare peak_rss stock "./stock $command" patched "./patched $command"
}
