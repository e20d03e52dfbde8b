/* Makes GCC write every kind of record: a function with many arcs, a block
   with many successors, one with lines of two files, conditions, value
   profiles, and a function that never runs.  */

#include <string.h>

static volatile int sink;
static char buffer[64];

static int
twice (int x)
{
  return 2 * x;
}

static int
thrice (int x)
{
  return 3 * x;
}

int
never_called (int x)
{
  return x > 1 && x < 9 ? x : 0;
}

static void
choose (int x, unsigned divisor)
{
  switch (x % 11)
    {
    case 0: sink = 3; break;
    case 1: sink = x / divisor; break;
    case 2: sink = x % divisor; break;
    case 3: memset (buffer, x, divisor); break;
    case 4: sink += 5; break;
    case 5: sink -= 7; break;
    case 6: sink ^= 9; break;
    case 7: sink |= 1; break;
    case 8: sink &= 6; break;
    }
}

int
main (int argc, char **argv)
{
  for (int i = 0; i < 1000; i++)
    {
      int (*volatile scale) (int) = i % 3 ? twice : thrice;
      if ((i & 1 && i > 100) || (argv[0] && i == 4))
        choose (scale (i), argc + 3 + i % 7 / 2);
    }
  sink = 1;
#line 7 "elsewhere.h"
  sink = 2;
  return 0;
}
