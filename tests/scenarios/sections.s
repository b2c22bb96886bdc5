# SPDX-License-Identifier: GPL-2.0-only
# A module of x86-64 code with three sections. Each function has its own instruction and source line.
	.file 1 "mod.c"
	.text
	.type work, @function
work:
	.loc 1 10
	.rept 16
	nop
	.endr
	.size work, 16

	.section .init.text, "ax"
	.type enter, @function
enter:
	.loc 1 20
	.rept 16
	hlt
	.endr
	.size enter, 16

	.section .exit.text, "ax"
	.type leave, @function
leave:
	.loc 1 30
	.rept 16
	int3
	.endr
	.size leave, 16
