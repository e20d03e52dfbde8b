/* Loops, conditions and labels are counted as gcov counts them.
   build: a64 gcc -O0
   build: cortex-m4 gcc -O0
   build: cortex-m0 gcc -O0 */

volatile int sink;

int
one_line (int n) /* expect-count: 1 */
{                /* expect-count: none */
  int i, j;      /* expect-count: none */
  for (i = 0; i < n; i++) sink++; /* expect-count: 5 expect-branches: 1 4 */
  for (i = 0; i < n; i++) for (j = 0; j < i; j++) sink++; /* expect-count: 11 */
  return i;
} /* expect-count: none */

void
wide (long long x, long long y, double z)
{
  if (x < y)   /* expect-count: 3 expect-branches: 1 2 */
    sink++;    /* expect-count: 2 */
  if (z > 0.5) /* expect-branches: 0 3 */
    sink--;    /* expect-count: 0 */
  if (x > 1 && y > 3) /* expect-count: 3 expect-branches: 1 1 1 2 */
    return;    /* expect-count: 1 */
  sink = 0;
} /* expect-count: none */

void
labels (int n)
{
again:          /* expect-count: 4 */
  if (n-- == 0) /* expect-count: 4 */
    goto out;   /* expect-count: 1 */
  goto again;   /* expect-count: 3 */
out:            /* expect-count: 1 */
  while (1)
    {
      if (++n < 3) /* expect-count: 4 */
        continue;  /* expect-count: 3 */
      break;       /* expect-count: 1 */
    }
} /* expect-count: 1 */

int
never (int x) /* expect-calls: 0 expect-count: 0 */
{
  return x * 123456789; /* expect-count: 0 */
}

int
main (void)
{
  one_line (4);
  wide (1, 2, 0), wide (3, 1LL << 40, 0), wide (1LL << 40, 3, 0);
  labels (3);
  return 0;
}
