// SPDX-License-Identifier: GPL-2.0-only
/* Built with -Os, outer() starts at the byte after both(), and has it inlined. */
long both(long n)
{
	__asm__ __volatile__("nop; nop; nop; nop");
	return n;
}

__attribute__((__flatten__)) long outer(long n)
{
	return both(n);
}

int main(void)
{
	return 0;
}
