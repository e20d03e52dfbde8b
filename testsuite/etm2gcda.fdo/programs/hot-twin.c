/* This unit and cold-twin.c each have a static function "twin".  */

volatile int sink, calls;
void in_hot (void), in_included (void), run_cold (void);

static __attribute__ ((noinline)) void
twin (void)
{
  in_hot ();
  sink = 1;
#include "included.h"
}

__attribute__ ((noinline)) void
in_cold (void)
{
  sink = 3;
}

__attribute__ ((noinline)) void
in_included (void)
{
  sink = 4;
}

int
main (void)
{
  for (int i = 0; i < 800; i++)
    twin ();
  run_cold ();
  return 0;
}
