/* An inlined body counts toward its own lines and its own function.
   build: a64 gcc -O2
   build: cortex-m4 gcc -O2
   build: a64 gcc -O2 -flto
   build: a64 gcc -Og */

volatile int sink, limit = 7;

__attribute__ ((noipa)) void
observe (int x)
{
  sink = x;
}

static inline void
clamp (int x) /* expect-calls: 8 expect-count: 8 */
{             /* expect-count: none */
  int unset;  /* expect-count: none */
  unset = sink; /* expect-count: 8 */
  if (x > 4)  /* expect-count: 8 */
    observe (unset); /* expect-count: 3 */
  sink = x;   /* expect-count: 8 */
}

static inline void
unreached (void) /* expect-calls: 0 */
{
  observe (sink + 1); /* expect-count: 0 */
}

int
main (void)
{
  for (int i = 0; i < limit; i++) /* expect-count: 8 */
    clamp (i);                    /* expect-count: 7 */
  clamp (limit);                  /* expect-count: 1 */
  if (limit > 100)
    unreached (); /* expect-count: 0 */
  return 0;
}
