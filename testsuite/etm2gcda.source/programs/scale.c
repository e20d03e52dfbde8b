#include "shared.h"

__attribute__ ((section (".text.apart"), noinline)) int
twice (int n)
{
  return clamp (n) * 2;
}

int
scale (int n)
{
  return twice (n + clamp (n));
}
