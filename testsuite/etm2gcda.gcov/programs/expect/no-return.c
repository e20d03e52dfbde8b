/* What follows a call that does not return has not run.
   build: a64 gcc -O0
   build: cortex-m4 gcc -O0
   build: a64 gcc -O2
   build: cortex-m4 gcc -O2 */

#include <setjmp.h>
#include <stdlib.h>

#define APART __attribute__ ((noipa))

static jmp_buf buffer;
volatile int sink;

APART void
jump (int i) /* expect-calls: 6 */
{
  if (i % 3 == 2)        /* expect-count: 6 */
    longjmp (buffer, 1); /* expect-count: 2 */
  sink++;                /* expect-count: 4 */
}

APART void
middle (int i)
{
  jump (i); /* expect-count: 6 */
  sink--;   /* expect-count: 4 */
}

APART void
leave (int i) /* expect-calls: 5 */
{
  if (i == 2)
    exit (0); /* expect-count: 1 */
}

APART void
by_tail_call (int i) /* expect-calls: 3 */
{
  leave (i); /* expect-count: 3 */
}

int
main (void)
{
  static volatile int i;
  for (i = 0; i < 6; i++)
    if (setjmp (buffer) == 0)
      middle (i);
    else
      leave (0);
  for (i = 0; i < 9; i++)
    {
      by_tail_call (i); /* expect-count: 3 */
      sink++;           /* expect-count: 2 */
    }
  return 1; /* expect-count: 0 */
}
