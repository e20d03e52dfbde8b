/* A test that falls through 100 times and jumps 9,900 times, or the reverse,
   and a function that only the C library calls.  */

#include <stdlib.h>

#define OPAQUE __attribute__ ((noipa))

volatile int sink;

OPAQUE void unused (void) { sink = 0; }
OPAQUE int rare (int x) { return x * 7 + 1; }
OPAQUE void at_end (void) { sink = 1; }
OPAQUE int often (int x) { return x + 3; }

int
main (int argc, char **argv)
{
  int sum = 0;
  atexit (at_end);
  for (int i = 0; i < 10000 * argc; i++)
    if (i % 100 == 0)
      sum = rare (sum);
    else
      sum = often (sum);
  sink = sum;
  if (argc > 5)
    unused ();
  return 0;
}
