# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash

# A copy of what validate and sru need, to which a test can add a fault.
project() {
	mkdir -p project/tests
	cp -R "$TOP/scripts" project
	cp -R "$DATA"/{faults,lib} project/tests
	ln -s "$DATA"/{layouts,cases,scenarios,topologies,replay,inject} project/tests
	ln -s "$TOP"/{patches,build} project
}
