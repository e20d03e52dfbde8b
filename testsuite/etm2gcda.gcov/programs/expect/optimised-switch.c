/* An optimised jump table has a branch for each case, run or not.  These are
   TBB, libgcc's helpers for Thumb-1, and AArch64's tables of bytes.
   build: a64 gcc -O2
   build: a64 gcc -O2 -gno-record-gcc-switches -gdwarf-4 -gstrict-dwarf
   build: cortex-m4 gcc -O2
   build: cortex-m0 gcc -Os
   build: a32 gcc -O2
   build: a64 clang -O2 */

volatile int a, b, c, d, e, f, g, h, i, j, k, l;

__attribute__ ((noinline)) void
dense (int x) /* expect-calls: 6 */
{
  switch (x) /* expect-count: 6 expect-branches: 0 0 0 0 0 0 0 0 0 0 1 2 3 */
    {
    case 0:  /* expect-count: 0 */
      a++;   /* expect-count: 0 */
      break;
    case 1:  /* expect-count: 2 */
      b--;   /* expect-count: 2 */
      break; /* expect-count: 2 */
    case 2:  /* expect-count: 3 */
      c ^= 5; /* expect-count: 3 */
      break;
    case 3: d *= 3; break; /* expect-count: 0 */
    case 4: e |= 4; break;
    case 5: f &= 5; break;
    case 6: g <<= 1; break;
    case 7: h >>= 1; break;
    case 8: i = -i; break;
    case 9: j = ~j; break;
    case 10: k += a; break;
    case 11: l -= b; break; /* expect-count: 0 */
    }
}

volatile int inputs[] = { 1, 1, 2, 2, 2, 50 };

int
main (void)
{
  for (int n = 0; n < 6; n++)
    dense (inputs[n]);
  return 0;
}
