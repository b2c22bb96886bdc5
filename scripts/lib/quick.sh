# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034
# The features that the suite does not reach. A quick build leaves them out for its speed, and so that it is the
# same perf on a machine where "make install" has brought in their libraries.
QUICK_FLAGS=(WERROR=0 NO_JEVENTS=1 NO_LIBPYTHON=1 NO_LIBBPF=1 NO_JVMTI=1 NO_SHELLCHECK=1 NO_LIBLLVM=1 NO_CAPSTONE=1
	NO_RUST=1 NO_LIBBFD=1 NO_LIBUNWIND=1 NO_LIBDEBUGINFOD=1 NO_LIBNUMA=1 NO_LIBPFM4=1 NO_LIBCAP=1 NO_SDT=1
	NO_LIBBABELTRACE=1 NO_BABELTRACE2=1 NO_GTK2=1 NO_LIBCRYPTO=1 NO_PERF_READ_VDSO32=1 NO_PERF_READ_VDSOX32=1)
