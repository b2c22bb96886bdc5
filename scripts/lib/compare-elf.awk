# SPDX-License-Identifier: GPL-2.0-only
# Tables from two outputs of "perf-replay score" on ELF files, stock's and then patched's, with an architecture before each line.

FNR == 1 { side++ }
$2 ~ /^#/ { next }
side == 2 && $6 { failed = 1 }

{
	if (!($1 in is_arch)) { is_arch[$1]; archs[++nr_archs] = $1 }
	if (side == 1 && $4 == "plt") { files[$3, $1]++; files[$3, "all"]++ }
	for (i = 5; i <= 7; i++) {
		sum[side, $3, $1, $4, i] += $i
		sum[side, $3, "all", $4, i] += $i
	}
}

function cell(side, route, arch, kind) {
	return sprintf("%d/%d/%d", sum[side, route, arch, kind, 5], sum[side, route, arch, kind, 6], sum[side, route, arch, kind, 7])
}

function table(title, route,    n, a) {
	printf "\n%s:\n\n", title
	print "| architecture | files | functions, stock | patched | PLT stubs, stock | patched | unnamed code, stock | patched |"
	print "| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |"
	for (n = 1; n <= nr_archs; n++) {
		a = archs[n]
		printf "| %s | %d | %s | %s | %s | %s | %s | %s |\n", a, files[route, a],
		       cell(1, route, a, "function"), cell(2, route, a, "function"), cell(1, route, a, "plt"),
		       cell(2, route, a, "plt"), cell(1, route, a, "unnamed"), cell(2, route, a, "unnamed")
	}
}

END {
	archs[++nr_archs] = "all"
	print "Each cell counts probes as right/wrong/unknown. For unnamed code, [unknown] is right."
	table("Debian's stripped files alone", "alone")
	table("Those that have a debug file, with it", "debug-file")
	exit failed
}
