/* GCC makes the two arms one store of a selected value, and can vectorise the
   loop.  */

unsigned char mask[8][256];

__attribute__ ((noinline)) void
band (int rows, int n, int width)
{
  int low = 0;
  while (rows > 0)
    {
      int high = low + width;
      for (int i = 0; i < n; i++)
        if (i >= low && i <= high)
          mask[rows - 1][i] = 0;
        else
          mask[rows - 1][i] = 9;
      low = high + 1;
      rows--;
    }
}

int
main (int argc, char **argv)
{
  for (int i = 0; i < 100; i++)
    band (5 + argc, 200 + argc, 30 + argc);
  return 0;
}
