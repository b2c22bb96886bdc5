// SPDX-License-Identifier: GPL-2.0-only
/* Built with -Os, outer() starts at the byte after twice(), and has it inlined. */
long twice(long n)
{
	__asm__ __volatile__("nop; nop; nop; nop");
	return n;
}

__attribute__((__flatten__)) long outer(long n)
{
	return twice(n);
}

int main(void)
{
	return 0;
}
