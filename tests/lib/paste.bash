# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Holding sru.txt, in the current folder, to what it says. It knows nothing of how scripts/sru made it.

# The names in its sentence on packages.
named_packages() { tr '\n' ' ' <sru.txt | sed -E 's/.*install these packages: //; s/ \([^)]*\)//g; s/\. .*//; s/,//g'; }

# plain_programs FOLDER: the programs of Debian's essential packages, and of those that the plan names.
plain_programs() {
	local packages
	# shellcheck disable=SC2016 # dpkg-query expands these
	read -r -a packages <<<"$(dpkg-query -W -f '${Essential} ${Package}\n' | sed -n 's/^yes //p' | xargs) $(named_packages)"
	mkdir "$1" && dpkg -L "${packages[@]}" >"$1/.files" || return
	grep -E '^(/usr)?/bin/[^/]+$' "$1/.files" | awk -F / '!seen[$NF]++' | xargs -d '\n' ln -s -t "$1"
	# These two are alternatives.
	ln -s "$(command -v awk)" "$1"
	[ ! -e "$1/gcc" ] || ln -s gcc "$1/cc"
}

# paste_plan BEFORE AFTER: type the plan into one clean shell, and install AFTER where it says so.
# What each half printed is left in pasted.before and pasted.after.
paste_plan() {
	local room
	room=$(mktemp -d)
	plain_programs "$room/bin" || return
	ln -s "$1" "$room/bin/perf"
	sed -n '/^\[Test Plan\]$/,/^\[/p' sru.txt | AFTER=$(printf %q "$2") ROOM=$room awk '
		sub(/^    \$ /, "")
		/^After:$/ { print "ln -sf " ENVIRON["AFTER"] " " ENVIRON["ROOM"] "/bin/perf; echo INSTALLED" }' |
		env -i PATH="$room/bin" HOME="$room" TMPDIR="$room" LSAN_OPTIONS=detect_leaks=0 bash --norc -e >pasted 2>&1 3>&-
	sed '/^INSTALLED$/,$d' pasted >pasted.before
	sed '1,/^INSTALLED$/d' pasted >pasted.after
	rm -rf "$room"
}

# The sites of a sweep differ with perf's environment, but the outcomes that occur at all do not.
rough_totals() { sed -E '/^# [0-9]+ (sites|limits): /s/\<[1-9][0-9]*/some/g'; }

# quoted_half before|after: the output that the text quotes. What a terminal showed differs from run to run.
# Of a sweep it is the totals.
quoted_half() {
	sed -n "/^${1^}:\$/,/^After:\$\\|^\\[/p" sru.txt | awk '/^    \$ / { whole = /run-test|perf-replay sweep/ }
		sub(/^      /, "") && (!whole || /^(Result:|exit status|# [0-9]+ (sites|limits):) /) &&
			!/^\((Expected|Prepared with): |^\[[0-9]+ more lines\]$/' | rough_totals
}

statuses() { grep -ao 'exit status [0-9]*$'; }

# Each half printed what the text quotes, with the same exit statuses, and the halves differ.
plan_holds() {
	local side line said
	for side in before after; do
		diff <(quoted_half $side | statuses) <(statuses <"pasted.$side") || { cat pasted; return 1; }
		said=$(tr -d '\0' <"pasted.$side" | sed 's/\x1b\[[0-9;]*[A-Za-z]//g' | tr -s ' \t' ' ' | rough_totals)
		while IFS= read -r line; do
			[[ $said == *"${line%...}"* ]] || { printf 'The half %s did not print: %s\n' $side "$line"; return 1; }
		done < <(quoted_half $side)
	done
	[ "$(quoted_half before)" != "$(quoted_half after)" ] || { echo 'The plan shows no difference'; false; }
}

# lists_export MBOX: [Fix] has that mbox's patches in order, and each file with the lines that git counts.
lists_export() {
	diff <(sed -n 's/^Subject: \[PATCH [0-9/]*\] //p' "$1") <(sed -n '/^\[Fix\]$/,/^\[/{s/ (prerequisite)$//; s/^ \* //p}' sru.txt) &&
		diff <(git -C / apply --numstat <"$1" | awk '{ added[$3] += $1; removed[$3] += $2 }
			END { for (file in added) print file, "+" added[file], "-" removed[file] }' | sort) \
			<(awk '/^\[/ { section = $0 } section == "[Fix]" && $2 == "|" { print $1, $4, $5 }' sru.txt | sort)
}
