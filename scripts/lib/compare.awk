# SPDX-License-Identifier: GPL-2.0-only
# Tables from two outputs of "perf-replay score": stock's, then patched's.

FNR == 1 { side++ }
side == 2 && /^# moved: / { unknown -= substr($0, 10) }
side == 2 && /^# guessed: / { failed = 1 }
/^#/ { next }

# With the .ko files alone, a section's place may not be known.
side == 2 && $2 != "ko-alone" { unknown += $6 }
side == 2 && ($5 || ($8 && $2 ~ /^ko/)) { failed = 1 }

{
	sub(/\.layout\.xz$/, "", $1)
	if (!($1 in is_layout)) { is_layout[$1]; layouts[++nr_layouts] = $1 }
	if (!($2 in is_route)) { is_route[$2]; routes[++nr_routes] = $2 }
	if (!($3 in is_view)) { is_view[$3]; views[++nr_views] = $3 }
	for (i = 4; i <= 6; i++)
		by_view[side, $3, i] += $i
}

$3 == "script" {
	for (i = 4; i <= 6; i++)
		by_route[side, $2, i] += $i
	cell[side, $1, $2] = $5 || $6 ? $5 "/" $6 : 0
}

function totals(title, names, nr, sums,    n, s, i) {
	printf "| %-13s | %11s | %7s | %7s | %13s | %5s | %7s |\n", title,
	       "stock right", "wrong", "unknown", "patched right", "wrong", "unknown"
	print "| ------------- | ----------: | ------: | ------: | ------------: | ----: | ------: |"
	for (n = 1; n <= nr; n++) {
		s = names[n]
		printf "| %-13s | %11d | %7d | %7d | %13d | %5d | %7d |\n", s,
		       sums[1, s, 4], sums[1, s, 5], sums[1, s, 6],
		       sums[2, s, 4], sums[2, s, 5], sums[2, s, 6]
	}
}

END {
	if (matrix) {
		print "Each cell is stock -> patched, as wrong/unknown, or 0 for none of either.\n"
		printf "| route |"
		for (l = 1; l <= nr_layouts; l++)
			printf " %s |", layouts[l]
		printf "\n| --- |"
		for (l = 1; l <= nr_layouts; l++)
			printf " --- |"
		for (r = 1; r <= nr_routes; r++) {
			printf "\n| %s |", routes[r]
			for (l = 1; l <= nr_layouts; l++)
				printf " %s -> %s |", cell[1, layouts[l], routes[r]],
				       cell[2, layouts[l], routes[r]]
		}
		print "\n"
	}
	printf "Function probes on %d captured kernels:\n\n", nr_layouts
	totals("route", routes, nr_routes, by_route)
	if (matrix) {
		print "\nOver all routes:\n"
		totals("view", views, nr_views, by_view)
	}
	exit failed || unknown
}
