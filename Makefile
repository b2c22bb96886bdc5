# SPDX-License-Identifier: GPL-2.0-only
# The only entry point. The work is done by scripts/ and tests/.

quoted = '$(subst ','\'',$(value $1))'

# A path means what it does in the user's shell, although "make -C" has left that folder, and not every shell expands "=~/".
PATHS := LINUX KERNEL_MIRROR CACHE DESTDIR RECORDINGS PERF BEFORE AFTER OUT EXPORT RESOLUTIONS
CALLER := $(if $(shell grep -zE '^(-[a-zA-Z]*C|--dir)' /proc/$$PPID/cmdline 2>/dev/null | tr -d '\0'),$(value PWD))
at_home = $(if $(filter ~/%,$(firstword $(value $1))),$(subst ^~/,$(value HOME)/,^$(value $1)),$(value $1))
is_url = $(and $(filter LINUX KERNEL_MIRROR,$1),$(findstring :,$(value $1)))
from_caller = $(if $(call is_url,$1),,$(and $(CALLER),$(filter-out /%,$(firstword $(value $1))),$(CALLER)/))$(value $1)
PREFIX ?= /usr/local
$(foreach name,$(PATHS) PREFIX,$(eval override $(name) := $$(call at_home,$(name))))
$(foreach name,$(PATHS),$(eval override $(name) := $$(call from_caller,$(name))))

# The user's own source says which series it needs. These goals take a source of any version.
ANY_VERSION := export validate sru
BASES := $(shell awk '/^[0-9]/ { print $$1 }' patches/bases)
ifeq ($(origin BASE),undefined)
# Unless the user names a base, the source's contents choose.
ANY_BASE := $(if $(value LINUX),BASE=)
export EVERY_BASE := $(if $(value LINUX),,1)
BASE := $(if $(and $(value LINUX),$(filter-out $(ANY_VERSION),$(or $(MAKECMDGOALS),all))),$(shell LINUX=$(call quoted,LINUX) CACHE=$(call quoted,CACHE) scripts/fetch --base),$(firstword $(BASES)))
endif
ifeq ($(value BASE),)
$(error there is no series to use)
endif
CFLAGS ?= -O2 -g

# These reach the scripts through the environment, as the text that was typed.
SETTINGS := BASE LINUX KERNEL_MIRROR CACHE UPDATE JOBS PREFIX DESTDIR ARCH KERNEL RECORDINGS TESTS RUNS SEED \
	PERF BEFORE AFTER FAULTS FORMAT TOPIC OUT BUG RELEASE EXPORT LIBPERL PARTS PROVE MEND RESOLUTIONS
$(foreach name,$(SETTINGS),$(eval override export $(name) := $$(value $(name))))

STRICT := -std=gnu11 -D_GNU_SOURCE -Wall -Wextra -Werror
REPLAY_LIBS := -lelf -llzma -lz
REPLAY := $(wildcard tests/replay/*.c)
REPLAY_HEADERS := $(wildcard tests/replay/*.h)
WEAVER ?= build/weave
INJECTORS := build/fail-alloc.so build/fake-modules.so

.NOTPARALLEL:
.DELETE_ON_ERROR:
.PHONY: all check apply perf stock matrix capture install can-install uninstall deb rpm validate sru export bench \
	fuzz check-sanitized check-full lint clean help deps source refresh

all: stock perf build/perf-replay ## build both perfs and compare them on the captured kernels
	@scripts/compare

check: check-tools ## run the suite [RECORDINGS=folder] [TESTS=tests/faults/M1.bats]
	@tests/run

check-sanitized: check-tools ## run the suite on a build with ASan and UBSan
	@scripts/build sanitized
	@PERF=build/$(BASE)/sanitized/perf tests/run

check-full: check-tools ## the slow checks: builds, guests, mutations [PARTS=]
	@tests/full/run

fuzz: apply build/perf-replay ## fuzz the parsers [RUNS=20000] [SEED=1]
	@scripts/fuzz

bench: check-tools ## time stock and patched perf in turn
	@scripts/bench

apply: source ## leave the patched tree in linux/ [MEND=1 stops at a conflict]
	@scripts/apply

refresh: $(WEAVER) ## store in patches/ what was changed with quilt in linux/
	@scripts/refresh

perf: apply ## build build/BASE/patched/perf
	@scripts/build patched

stock: source ## build build/BASE/stock/perf
	@scripts/build stock

matrix: stock perf build/perf-replay ## replay every kernel by every route, stock beside patched
	@scripts/compare --matrix

.PHONY: compare-stock
compare-stock: stock $(if $(value PERF),,perf) build/perf-replay ## find where patched perf is worse than stock [SIZE=3|quick] [SEED=1] [PERF=]
	@scripts/compare-stock

capture: source build/perf-replay ## capture a Debian kernel under QEMU: ARCH=s390x KERNEL=6.1
	@scripts/capture-guest "$$ARCH" "$${KERNEL:-7}"

validate: validate-tools ## which faults has PERF=binary|.deb, or LINUX= as it is? [FORMAT=tap|junit|json] [FAULTS=]
ifeq ($(if $(value PERF),,$(if $(value LINUX),tree)),tree)
	@scripts/validate-tree --format "$${FORMAT:-text}" --faults "$$FAULTS"
else
	@scripts/validate --format "$${FORMAT:-text}" --faults "$$FAULTS" -- "$$PERF"
endif

sru: validate-tools $(WEAVER) ## compare BEFORE= and AFTER=, and write the texts to file [FAULTS=] [EXPORT=] [BUG=] [RELEASE=] [OUT=build/sru]
	@$(ANY_BASE) scripts/sru --faults "$$FAULTS" --export "$$EXPORT" --bug "$$BUG" --release "$$RELEASE" --out "$${OUT:-build/sru}" -- "$$BEFORE" "$$AFTER"

export: $(if $(value LINUX),deps,source) ## write the series as FORMAT=mbox|debian|ubuntu [FAULTS=] [TOPIC=] [LINUX=] [OUT=]
	@$(ANY_BASE) scripts/export

install: can-install apply build/perf-replay ## build a perf with its optional features, and install it [PREFIX=/usr/local] [DESTDIR=]
	@scripts/install

can-install:
	@scripts/install --check

uninstall: ## remove what make install put there [PREFIX=/usr/local] [DESTDIR=]
	@scripts/install --remove

deb: apply build/perf-replay ## make a .deb of that perf, which installs beside the distribution's [OUT=]
	@scripts/package deb

rpm: apply build/perf-replay ## make an .rpm of it [OUT=]
	@scripts/package rpm

lint: perf ## checkpatch, shellcheck, clang-tidy and the series' own checks
	@scripts/deps lint
	@ci/lint

clean: ## remove what was built; downloads and linux/ stay
	@[ ! -d build ] || find build -mindepth 1 -maxdepth 1 ! -name cache -exec rm -rf {} +

help: ## list the targets and settings
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-16s %s\n", $$1, $$2 }' Makefile
	@printf '%s\n' '' \
		'BASE=           one of $(BASES); the first is the default' \
		'LINUX=          a kernel tree, tarball or git URL[#ref] to start from; it sets BASE. export and validate take any version' \
		'PROVE=0         export onto LINUX with a syntax check, but without building and testing it' \
		'RESOLUTIONS=    where an export onto LINUX leaves its conflicts, and finds them mended (resolutions)' \
		'SKIPS=fail      fail the suite at a skip that tests/expected-skips does not list' \
		'LIBPERL=1       build the patched perf with Perl scripting' \
		'KERNEL_MIRROR=  a URL or folder laid out as kernel.org/pub/linux/kernel' \
		'UPDATE=1        look for a newer release although one is cached' \
		'CACHE=          where downloads are kept (build/cache)' \
		'JOBS=           how many compilers and tests run at once'

deps: $(WEAVER)
	@scripts/deps replay build

source: deps
	@scripts/fetch

.PHONY: check-deps check-tools validate-tools replay-deps
replay-deps:
	@scripts/deps replay

# Without these, some faults are "not testable".
validate-tools: build/perf-replay
	@scripts/deps validate 2>/dev/null || :

check-deps:
	@scripts/deps replay build check validate

check-tools: check-deps stock perf build/perf-replay build/unit

build/perf-replay: $(REPLAY) $(REPLAY_HEADERS) | replay-deps $(INJECTORS)
	@mkdir -p build
	@echo "Building $@" >&2
	@$(CC) $(STRICT) $(CFLAGS) -o $@ $(REPLAY) $(LDFLAGS) $(REPLAY_LIBS)

build/weave: $(wildcard weave/*.[ch]) $(addprefix tests/replay/,util.c util.h file.c file.h) | replay-deps
	@mkdir -p build
	@$(CC) $(STRICT) $(CFLAGS) -Itests/replay -o $@ $(filter %.c,$^) $(LDFLAGS) -llzma -lz

$(INJECTORS): build/%.so: tests/inject/%.c | replay-deps
	@mkdir -p build
	@$(CC) $(STRICT) -O2 -g -fPIC -shared -o $@ $<

build/unit: $(wildcard tests/unit/*.c) $(REPLAY) $(REPLAY_HEADERS) | source
	@echo "Building $@" >&2
	@$(CC) -D_GNU_SOURCE $(CFLAGS) -Itests/replay -Ibuild/$(BASE)/source/tools/testing/selftests \
		-o $@ $(filter-out %/main.c %.h,$^) $(LDFLAGS) $(REPLAY_LIBS)
