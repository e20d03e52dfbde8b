/* Cases that never ran are found in every form of jump table.
   build: a64 gcc -O0
   build: cortex-m4 gcc -O0
   build: cortex-m0 gcc -O0
   build: a32 gcc -O0
   build: thumb gcc -O0
   build: a64 clang -O0
   build: cortex-m4 clang -O0
   build: cortex-m0 clang -O0
   build: a32 clang -O0 */

volatile int sink;

void
dense (int x) /* expect-calls: 6 expect-count: 6 */
{
  switch (x) /* expect-branches: 0 0 0 0 0 0 0 0 0 1 2 3 */
    {
    case 3:       /* expect-count: 0 */
      sink += 30; /* expect-count: 0 */
      break;
    case 4:       /* expect-count: 2 */
    case 5:       /* expect-count: none */
      sink -= 40; /* expect-count: 2 */
    case 6:       /* expect-count: 5 */
      sink ^= 60; /* expect-count: 5 */
      break;      /* expect-count: 5 */
    case 7: sink |= 7; break;   /* expect-count: 0 */
    case 8: sink &= 8; break;
    case 9: sink *= 9; break;
    case 10: sink <<= 1; break;
    case 11: sink >>= 1; break;
    case 12: sink = -sink; break;
    case 13: sink = ~sink; break;
    case 14: sink = 14; break;  /* expect-count: 0 */
    default:      /* expect-count: 1 */
      sink = 0;   /* expect-count: 1 */
    }
}

void
sparse (int x)
{
  switch (x) /* expect-count: 3 expect-branches: 0 0 1 2 */
    {
    case 1:
      sink++; /* expect-count: 0 */
      break;
    case 100: /* expect-count: 2 */
      sink--;
      break;
    case 1000: /* expect-count: 0 */
      sink = 5;
      break;
    }
  sink = x; /* expect-count: 3 */
}

int
main (void)
{
  dense (4), dense (5), dense (6), dense (6), dense (6), dense (99);
  sparse (100), sparse (100), sparse (7);
  return 0;
}
