/* At -O2 the busiest instruction of several lines here does not run as often
   as the line does.  */

volatile int sink;

namespace shapes
{
__attribute__ ((noinline)) int
weigh (const int *values, int n)
{
  int total = 0;
  for (int i = 0; i < n; i++)
    {
      int value = values[i];
      if (value < 0)
        value = -value * 3;
      total += value;
    }
  return total;
}
}

static int values[100];

int
main ()
{
  for (int i = 0; i < 100; i++)
    values[i] = i % 10 ? i : -i;
  for (int round = 0; round < 20; round++)
    sink = shapes::weigh (values, 100 - round);
  if (sink < 0)
    sink = 0;
  return 0;
}
