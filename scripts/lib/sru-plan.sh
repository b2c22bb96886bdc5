# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2016,SC2154
# The test plan and its attachment, $work/reproducer, from what tests/lib/steps.bash kept. It comes after sru-guards.sh.
# The plan's own lines are run on both perfs, and what they print there is what the text quotes.

PLAN_FUNCTIONS=$(cat <<'EOF'
enter() { cd "$(mktemp -d -p "$top")" && cp -a "$top/$1/." .; }
try() { HOME=$PWD LC_ALL=C DEBUGINFOD_URLS= PERF_CONFIG_NOSYSTEM=1 bash -c "ulimit -S -c 0 -t 60; $1; exit" </dev/null 2>&1 | cat; echo "exit status ${PIPESTATUS[0]}"; }
EOF
)

# As a person would quote it.
quoted() {
	if [[ $1 == *"'"* && $1 != *[\"\$\`\\!]* ]]; then printf '"%s"' "$1"; else printf "'%s'" "${1//"'"/"'\\''"}"; fi
}

# Each command's output without comments, padding and process ids, and of a long one only the start and the end.
shorten() {
	tr -d '\0' | sed -E 's/\x1b\[[0-9;]*[A-Za-z]//g; s/^==[0-9]+==//; s/^bash: line [0-9]+: +[0-9]+ //' | awk '
		function flush(    i) {
			for (i = 1; i <= n; i++)
				if (i <= 12 || i > n - 4 || n == 17) print "      " kept[i]
				else if (i == 13) print "      [" n - 16 " more lines]"
			n = 0
		}
		sub(/^\001/, "") { flush(); print "    " $0; next }
		/^#/ && !/^# [0-9]+ (sites|limits): / { next }
		NF { $1 = $1; kept[++n] = length($0) > 180 ? substr($0, 1, 180) "..." : $0 }
		/exit status [0-9]+$/ { flush() }
		END { flush() }'
}

# run_plan SIDE ID: the lines of that fault's plan, each with its output.
run_plan() {
	local top=$work/$1/plan library
	rm -rf "$top"
	mkdir -p "$top/build"
	attach "$top" "$2"
	cp -a "$work/reproducer/$2" "$top"
	! attaches replay/ "$2" || cp "$REPLAY" "$top/build"
	for library in $(injectors_of "$2"); do cp "$INJECTORS/$library.so" "$top/build"; done
	ln -s "$(realpath -- "${perfs[$1]}")" "$top/build/perf"
	# A bats that runs this must not pass on its state.
	env -i top="$top" PATH="$top/build:${PATH//"${BATS_LIBEXEC:-/nowhere}:"/}" TMPDIR="${TMPDIR:-/tmp}" BATS="$BATS" \
		LSAN_OPTIONS=detect_leaks=0 EXTENTS_EMULATOR="${emulators[$1]}" timeout -s KILL 900 bash -c "$PLAN_FUNCTIONS"'
		while IFS= read -r line; do
			if [[ $line == "("* ]]; then printf "\001  %s\n" "$line"; else printf "\001$ %s\n" "$line"; eval "$line"; fi
		done' <"$work/plans/$2" 2>&1 3>&- | shorten >"$work/plans/$2.$1"
}

# plan_of_commands ID TEST: the commands that it showed, with the files as they were then.
plan_of_commands() {
	local steps=$work/after/faults/$1.steps/$2 kind rest library
	while read -r kind rest; do
		case $kind in
		enter)
			cp -a "$steps/$rest" "$work/reproducer/$1/" || die "cannot write in $work"
			# These are built where the plan runs.
			for library in "$INJECTORS"/*.so; do
				library=${library##*/}
				[ ! -f "$steps/$rest/$library" ] || ln -sf "../build/$library" "$work/reproducer/$1/$rest/$library"
			done
			echo "enter $1/$rest"
			;;
		try) echo "try $(quoted "$rest")" ;;
		remark) echo "($rest)" ;;
		esac
	done <"$steps/steps"
}

# plan_of_whole ID TEST
plan_of_whole() {
	rm -rf "$work/reproducer/${1:?}"
	{ mkdir "$work/reproducer/$1" && cp "$work/after/faults/$1.steps/$2/name" "$work/reproducer/$1/test"; } || die "cannot write in $work"
	printf '%s\n' "enter $1" "try 'run-test $1'"
}

plan_output() { grep -vE '^    (\$ |  \((Expected|Prepared with): )' "$work/plans/$1.$2"; }

# repeats ID TEST: on each perf the plan printed what the test saw, as far as that got, and the two differ.
repeats() {
	local side seen
	for side in before after; do
		run_plan $side "$1"
		seen=$(shorten <"$work/$side/faults/$1.steps/$2/said")
		[[ $(plan_output "$1" $side) == "$seen"* ]] || return 1
	done
	! cmp -s "$work/plans/$1".{before,after}
}

# make_plan ID: from the first test that finds the fault before and not after. It fails if the plan does not show that.
make_plan() {
	local test steps files
	test=$(tests_with "$1" present absent | head -n 1)
	[ -n "$test" ] || return 1
	steps=faults/$1.steps/$test
	mkdir -p "$work/plans" "$work/reproducer/$1" || die "cannot write in $work"
	cp "$work/after/$steps/name" "$work/plans/$1.name"
	if [[ ! -e $work/after/$steps/whole && -s $work/before/$steps/said && -s $work/after/$steps/said ]]; then
		plan_of_commands "$1" "$test" >"$work/plans/$1"
		files_of_commands "$1" >"$work/plans/$1.files"
		! repeats "$1" "$test" || return 0
	fi
	plan_of_whole "$1" "$test" >"$work/plans/$1"
	# A test may name a file in a way that files_of_test does not see.
	for files in files_of_test files_of_suite; do
		$files "$1" >"$work/plans/$1.files"
		run_plan before "$1"
		run_plan after "$1"
		[[ $(<"$work/plans/$1.before") != *'exit status 1' || $(<"$work/plans/$1.after") != *'exit status 0' ]] || return 0
	done
	rm -rf "$work/reproducer/${1:?}"
	false
}

# These three print the files of $DATA that the plan of a fault uses.
files_of_commands() (
	cd "$DATA" || exit
	! plans_match perf-replay "$1" || printf '%s\n' replay/*
	! plans_match 'perf-replay sweep' "$1" || echo inject/fail-alloc.c
	find "$work/reproducer/$1" -lname '../build/*.so' -printf 'inject/%f\n' | sed 's/\.so$/.c/'
)

files_of_suite() (cd "$DATA" && printf '%s\n' "faults/$1.bats" {lib,cases,scenarios,topologies,replay,inject}/*)

# The libraries that it loads, and the data that it or one of those names.
files_of_test() (
	cd "$DATA" || exit
	mapfile -t code < <(sed -n 's/^for part in \(.*\); do$/\1/p; s|^\s*load \.\./lib/||p' lib/fault.bash "faults/$1.bats" |
		xargs printf 'lib/%s.bash\n' | sort -u)
	printf '%s\n' "faults/$1.bats" "${code[@]}" replay/*
	{
		NAME=$(<"$work/plans/$1.name") awk '/^@test / { other = $0 != "@test \"" ENVIRON["NAME"] "\" {" } !other; /^}$/ { other = 0 }' "faults/$1.bats"
		cat "${code[@]}"
	} | grep -v '^\s*#' | tr -cs 'A-Za-z0-9_-' '\n' |
		awk 'NR == FNR { named[$0]; next } { stem = $0; gsub(/^.*\/|\..*$/, "", stem) } stem in named' - \
			<(printf '%s\n' {cases,scenarios,topologies,inject}/*)
)

attached() (cd "$work/plans" && sort -u -- "${@/%/.files}")
attaches() { grep -q "^$1" <<<"$(attached "${@:2}")"; }
injectors_of() { attached "$@" | sed -n 's|^inject/\(.*\)\.c$|\1|p'; }

# attach FOLDER ID...: what their plans use of this project.
attach() {
	attaches . "${@:2}" || return 0
	mkdir -p "$1/tests" && attached "${@:2}" | (cd "$DATA" && xargs cp -L --parents -t "$1/tests") || return
	! plans_match run-test "${@:2}" || cp "$SCRIPTS/lib/run-test" "$1/build"
}

plans_match() { (cd "$work/plans" && grep -qE -- "$1" "${@:2}"); }

# plan_packages ID...: those that are not essential in Debian and Ubuntu. perf itself runs objdump and addr2line.
plan_packages() {
	local id word
	{
		echo binutils
		! attaches . "$@" || echo cc
		! attaches replay/ "$@" || echo replay
		for id; do
			fault_header "$id" Requires
			grep -owE 'cc|valgrind|strace|xz|zstd|bzip2' <(grep '^try' "$work/plans/$id")
			! plans_match run-test "$id" || { echo bats terminal; sed -n 's/^\tneeds //p' "$FAULT_FILES/$id.bats"; }
		done
	} | xargs -n 1 | while read -r word; do
		case $word in
		addr2line | ld | ld.bfd | ld.gold | nm | objcopy | objdump | readelf | strip) ;;
		awk | gzip | od | prlimit | sed | stty | tar) ;;
		cc) echo gcc libc6-dev ;;
		ld.lld) echo lld ;;
		memcheck) echo valgrind ;;
		replay) echo libelf-dev liblzma-dev zlib1g-dev ;;
		terminal | tui) echo tmux procps ;;
		xz) echo xz-utils ;;
		strace | zstd) echo "$word" ;;
		# What has a function of its own is a property of perf or of the machine.
		*) grep -qr "^needs_${word//-/_}()" "$DATA"/{lib,faults} || echo "$word" ;;
		esac
	done | xargs -n 1 | sort -u | xargs
}

plan_start() {
	echo 'cd "$(mktemp -d)" && tar -xzf "$OLDPWD/reproducer.tar.gz" && cd reproducer'
	echo 'top=$PWD PATH=$PWD/build:$PATH'
	! attaches replay/ "$@" || echo 'cc -D_GNU_SOURCE -o build/perf-replay tests/replay/*.c -lelf -llzma -lz'
	injectors_of "$@" | sed 's|.*|cc -D_GNU_SOURCE -O2 -fPIC -shared -o build/&.so tests/inject/&.c|'
	echo "$PLAN_FUNCTIONS"
}

# Where /usr/bin/perf is a wrapper, valgrind and the injectors would see only that.
plan_binary() {
	if [[ ${packages[$1]} && ${binaries[$1]} != /usr/bin/perf ]]; then
		echo "    \$ ln -sf $(quoted "${binaries[$1]}") \"\$top/build/perf\""
	elif [[ $1 == after && $(plan_binary before) ]]; then
		echo '    $ rm "$top/build/perf"'
	fi
}

# lines_only_of SIDE OTHER ID: the first lines that the plan printed on that side, and not on the other.
lines_only_of() {
	diff <(plan_output "$3" "$1") <(plan_output "$3" "$2") | sed -n 's/^< *//p' | sed -n '1,3s/^/    | /p; 4s/.*/    | .../p'
}

# what_is_wrong ID: output can look healthy to a reader who does not know what belongs there.
what_is_wrong() {
	local wrong right
	if plans_match run-test "$1"; then
		wrap '  ' 'The test ends with "Result: present" and exit status 1. It should end with "Result: absent" and 0.'
		return
	fi
	wrong=$(lines_only_of before after "$1") right=$(lines_only_of after before "$1")
	[ -z "$wrong" ] || printf '%s\n' '  Of that output, this is wrong:' "$wrong"
	[ -z "$right" ] || printf '%s\n' '  This is expected, and is missing:' "$right"
}

# plan_half SIDE ID...
plan_half() {
	local id
	plan_binary "$1" | sed '1s/^/\n/'
	for id in $(by_harm "${@:2}"); do
		printf '\n'
		wrap '  ' "$([ "$1" = before ] && echo Symptom || echo Fixed): $(symptom_of "$id")"
		wrap '  ' "What must hold: $(sed 's/^founding report[^:]*: //' "$work/plans/$id.name")."
		printf '\n'
		cat "$work/plans/$id.$1"
		[ "$1" = after ] || { printf '\n' && what_is_wrong "$id"; }
	done
}

# plan_text ID...
plan_text() {
	local list rights=''
	! plans_match 'perf (top|kallsyms|.*record) |A_NAME_OF_THIS_HOST' "${@/%/.after}" ||
		rights=" It needs the right to profile and to see the kernel's addresses, as root has."
	list=$(plan_packages "$@" | sed 's/ /, /g; s/bats/bats (1.8 or later)/')
	wrap '' "Besides perf, install these packages: $list. Save the bug's attachment reproducer.tar.gz, whose inputs are" \
		"reconstructed and hold nothing of a real machine. Start bash in that folder, and paste each line that begins with \"\$\"," \
		"from top to bottom and without that sign. Under it is what it printed on $(uname -m), without comments and padding.$rights"
	printf '\n'
	plan_start "$@" | sed 's/^/    $ /'
	printf '\nBefore:\n\n'
	wrap '  ' "With ${names[before]} as perf, the symptom shows."
	plan_half before "$@"
	printf '\nAfter:\n\n'
	wrap '  ' "Install ${names[after]}, and go on in the same shell. The symptom is gone."
	plan_half after "$@"
}

# write_attachment FILE ID...
write_attachment() {
	mkdir -p "$work/reproducer/build" || return
	[ $# = 1 ] || attach "$work/reproducer" "${@:2}" || return
	tar -C "$work" --format=posix --sparse --sort=name --owner=0 --group=0 -czf - reproducer | cat >"$1"
}
