/* C whose statements every GCC release gives the same lines.  */

#include <stdlib.h>

volatile int sink;

int
classify (int n)
{
  switch (n % 7)
    {
    case 0:
      sink++;
      break;
    case 1:
      sink--;
    case 2:
      return 2;
    case 6:
      sink = 0;
      break;
    }
  return n > 9 && sink ? 1 : 0;
}

void
never (void)
{
  sink = 1;
}

void
step (int n)
{
  while (n > 3)
    n -= 2;
  if (n == 100)
    never ();
}

int
main (void)
{
  for (int i = 0; i < 100; i++)
    {
      step (i + classify (i));
      if (i == 30)
        exit (0);
    }
  return 1;
}
