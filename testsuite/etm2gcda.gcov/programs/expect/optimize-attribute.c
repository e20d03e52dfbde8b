/* A function that is optimised in a unit that is not has the counts of its
   source, and its neighbours keep theirs.
   build: a64 gcc -O0
   build: cortex-m4 gcc -O0 */

#define FAST __attribute__ ((optimize ("O2")))

volatile int sink, limit = 10;

int
square (int x) /* expect-calls: 5 */
{
  return x * x; /* expect-count: 5 */
}

FAST int
sum (int n) /* expect-calls: 1 */
{
  int total = 0;              /* expect-count: 1 */
  for (int i = 0; i < n; i++) /* expect-count: 11 */
    if (i & 1)                /* expect-count: 10 */
      total += square (i);    /* expect-count: 5 */
    else
      sink = i; /* expect-count: 5 */
  return total; /* expect-count: 1 */
}

#pragma GCC push_options
#pragma GCC optimize "Os"
void
drain (void) /* expect-calls: 1 */
{
  while (limit > 3) /* expect-count: 8 */
    limit--;        /* expect-count: 7 */
  sink = 0;         /* expect-count: 1 */
}
#pragma GCC pop_options

int
main (void) /* expect-calls: 1 */
{
  sink = sum (limit);             /* expect-count: 1 */
  drain ();                       /* expect-count: 1 */
  for (int i = 0; i < limit; i++) /* expect-count: 4 expect-branches: 1 3 */
    sink++;                       /* expect-count: 3 */
  return 0;
}
