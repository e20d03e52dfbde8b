#include "shared.h"

int sink;

static int
attempt (int n)
{
  try
    {
      Guard outer (n);
      Guard inner (n + 1);
      return other (n);
    }
  catch (int code)
    {
      return code;
    }
  catch (...)
    {
      return -1;
    }
}

int
main ()
{
  auto add = [] (int n) { sink += clamp (n, 2); };
  for (int i = 0; i < 9; i++)
    add (attempt (i));
  return 0;
}
