#include "shared.h"

volatile int sink;
struct point points[8];

void
give_up (void)
{
  for (;;)
    sink++;
}

void
_start (void)
{
again:
  for (int i = 0; i < sink; i++)
    sink = weigh (points, i) + total (points, i) + from_header (i);
  if (scale (sink))
    goto again;
  give_up ();
}
