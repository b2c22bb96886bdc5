# SPDX-License-Identifier: GPL-2.0-only
# Reconstructed: the descriptor and the table of a Go program with two functions.
	.text
	.globl _start
_start:	.fill 64, 1, 0x90
end:
	.section .gopclntab, "a"
header:	.long 0xfffffff1
	.byte 0, 0, 1, 8
	.quad 2
names:	.asciz "main.one"
two:	.asciz "main.two"
funcs:	.long 0, 1f - funcs, 32, 2f - funcs, 64, 0
1:	.long 0, 0
2:	.long 32, two - names
last:
	.section .noptrdata, "aw"
	.quad header, names, funcs - names, funcs - names
	.fill 9, 8, 0
	.quad funcs, last - funcs, last - funcs, funcs, 3, 3, 0, _start, end, _start
