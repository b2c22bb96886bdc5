// SPDX-License-Identifier: GPL-2.0-only
/* Calls that make a linker emit each kind of PLT stub. With CALLEES, the functions that they reach. */
int first(int x), second(int x), third(int x), taken(int x), last(int x);

#ifdef CALLEES
int first(int x) { return x + 1; }
int second(int x) { return x + 2; }
int third(int x) { return x + 3; }
int taken(int x) { return x + 4; }
int last(int x) { return x + 5; }
#else
static int plain(int x) { return x; }
static int (*choose(void))(int) { return plain; }
int chosen(int x) __attribute__((ifunc("choose")));

/* A function whose address is taken has its stub in .plt.got. */
int (*address(void))(int) { return taken; }
int calls(int x) { return first(x) + chosen(x) + third(x) + taken(x) + last(x); }
#ifdef __thumb2__
/* A jump from Thumb code cannot change to ARM code, so its stub is longer. */
__attribute__((naked)) int jumps(int x) { __asm__("b.w second"); }
#else
int jumps(int x) { return second(x); }
#endif
void _start(void) { }
#endif
