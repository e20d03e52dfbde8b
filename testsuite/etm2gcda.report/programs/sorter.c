/* A program with loops, a jump table, literal pools, conditional instructions
   and code that never runs, on top of the C library's own.  */

#include <stdio.h>
#include <stdlib.h>

volatile int sink;

static int
compare (const void *left, const void *right)
{
  return *(const int *)left - *(const int *)right;
}

__attribute__ ((noinline)) int
classify (int value)
{
  switch (value % 9)
    {
    case 0:
      return sink + 0x12345678;
    case 1:
      return sink * 3;
    case 2:
      return sink - 0x7654321;
    case 3:
      return sink << 2;
    case 4:
      return sink / 7;
    case 5:
      return sink ^ 0x1234;
    case 7:
      return -sink;
    }
  return value > 40 ? value : sink;
}

void
complain (int value)
{
  if (value < 0)
    puts ("negative");
  else
    puts ("out of order");
}

int
main (void)
{
  int values[24];
  for (int i = 0; i < 24; i++)
    values[i] = i * 37 % 53;
  qsort (values, 24, sizeof *values, compare);
  for (int i = 1; i < 24; i++)
    {
      if (values[i - 1] > values[i])
        complain (values[i]);
      sink = classify (values[i]) & 0xff;
    }
  printf ("%d\n", sink);
  return 0;
}
