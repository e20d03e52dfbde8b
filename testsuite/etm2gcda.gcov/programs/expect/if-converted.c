/* An arm that became conditional instructions is passed whether or not its test
   holds.  It is never given the wrong verdict.
   build: cortex-m4 gcc -Os
   build: a32 gcc -O2
   build: a64 gcc -O2
   build: cortex-m4 clang -Os */

volatile unsigned char state;
volatile int sink;
struct ring { unsigned head, size; } ring = { 0, 8 };

#define NOTHING()
#define OPAQUE __attribute__ ((noinline, weak))

OPAQUE void
lock (void)
{
}

OPAQUE int
clear (void)
{
  int result;
  lock ();
  if (state == 2) /* expect-count: 1 */
    {
      state = 0;  /* expect-verdict: idle */
      result = 1; /* expect-verdict: idle */
    }
  else
    result = 0; /* expect-verdict: run */
  lock ();      /* expect-count: 1 */
  return result;
}

OPAQUE unsigned
advance (struct ring *ring, unsigned head, unsigned n)
{
  head += n;
  if (head >= ring->size) /* expect-count: 6 */
    head -= ring->size;   /* expect-verdict: run */
  else
    {
      NOTHING (); /* expect-count: none */
    }
  return head; /* expect-count: 6 */
}

/* The test of the outer if is in a block of its own.  */
OPAQUE void
count_lines (int *lines, int c)
{
  if (lines && c == '\n')
    ++*lines; /* expect-verdict: idle */
}

int
main (void)
{
  int lines = 0;
  for (int i = 0; i < 6; i++)
    ring.head = advance (&ring, ring.head, 3);
  count_lines (&lines, ' ');
  return clear () + lines;
}
