#include "../include/shared.h"

int
total (struct point *p, int n)
{
  if (n < 0)
    give_up ();
  return weigh (p, n) + from_header (n);
}
