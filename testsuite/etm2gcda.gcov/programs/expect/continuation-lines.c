/* A statement of several lines, an old-style definition that is inlined, and
   an endless loop whose line has the trips back.
   build: cortex-m4 gcc -Os
   build: a64 gcc -O2 */

volatile int sink, never;

__attribute__ ((noipa)) int
scale (int a, int b, int c)
{
  return a + b + c;
}

static int
limit (n, most) /* expect-count: 1 */
     int n;
     int most;
{
  if (n > most)           /* expect-count: 1 */
    {
      scale (0, 0, 0);    /* expect-count: 0 */
      return most;        /* expect-count: 0 */
    }
  return n;
}

int
main (int argc, char **argv)
{
  sink = scale (1,                 /* expect-count: 1 */
                2,                 /* expect-count: none */
                limit (sink, 9));  /* expect-count: 1 */
  if (never                        /* expect-count: 1 */
      && scale (1, 2, 3))          /* expect-count: 0 */
    sink = 0;                      /* expect-count: 0 */
  if (sink > 0                     /* expect-count: 1 */
      && scale (argc, 2, !argv))   /* expect-count: 1 */
    sink = 1;                      /* expect-count: 1 */
  for (;;) /* expect-count: 2 */
    {
      int left = 3 - sink++;
      if (scale (left, 0, 0) == 0)
        break;
    }
  return 0;
}
