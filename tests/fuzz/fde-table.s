# SPDX-License-Identifier: GPL-2.0-only
# The seeds of fde-table.c are linked from this: both unwind tables, and a CIE with each augmentation.
	.cfi_sections .eh_frame, .debug_frame
	.globl _start
_start:	.cfi_startproc
	.fill 8
	.cfi_endproc

	.cfi_startproc
	.cfi_personality 0x1b, _start
	.cfi_lsda 0x1b, _start
	.cfi_signal_frame
	.fill 8
	.cfi_endproc
