#include <cstdio>

#include "shapes.h"

int
main ()
{
  int sum = 0;
  for (int i = 0; i < 30; i++)
    {
      shape *one = make_shape (i);
      record (2 * i);
      try
        {
          sum += clamped (one->area (i % 3), 100);
        }
      catch (int side)
        {
          sum -= side;
        }
      delete one;
    }
  std::printf ("%d\n", sum);
  return 0;
}
