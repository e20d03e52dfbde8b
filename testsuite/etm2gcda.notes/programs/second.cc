#include "shared.h"

static Guard lasting (0);

int
other (int n)
{
  Guard guard (0);
  if (n > 5)
    throw n;
  return clamp (n, 4) + clamp (n * 0.5, 1.0);
}
