/* Loops whose code turns less often than their source does.  */

#include <stdio.h>

#define OUT_OF_LINE __attribute__ ((noipa))

short in[160], out[160];
int grid[12][20], wide[1024];

OUT_OF_LINE static void
counted_halve (void)
{
  for (int i = 0; i < 160; i++)
    out[i] = in[i] >> 1;
}

OUT_OF_LINE static int
counted_down (void)
{
  int sum = 0;
  for (short i = 40; i--;)
    sum += in[i];
  return sum;
}

OUT_OF_LINE static void
counted_at_the_end (void)
{
  unsigned i = 0;
  do
    wide[i] += 3;
  while (++i < 1024);
}

OUT_OF_LINE static void
counted_nest (void)
{
  for (int i = 0; i < 12; i++)
    for (int j = 0; j < 20; j++)
      grid[i][j] = 0;
}

OUT_OF_LINE static void
counted_copy (void)
{
  for (int i = 8; i <= 127; i++)
    in[i] = out[i];
}

/* The bound is constant, but the loop may end before it.  */
OUT_OF_LINE static int
counted_search (int wanted)
{
  int i;
  for (i = 0; i < 50; i++)
    if (wide[i] == wanted)
      break;
  return i;
}

OUT_OF_LINE static void
variable_scale (int *restrict to, const int *restrict from, int n)
{
  for (int i = 0; i < n; i++)
    to[i] = from[i] * 3;
}

OUT_OF_LINE static int
variable_sum (const short *from, int n)
{
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += from[i];
  return sum;
}

int
main (void)
{
  int sum = 0;
  for (int i = 0; i < 50; i++)
    {
      in[i] = i * 37 % 101;
      counted_halve ();
      counted_at_the_end ();
      counted_nest ();
      counted_copy ();
      variable_scale (wide + 512, wide, 200 + i);
      sum += counted_down () + counted_search (i % 2 * wide[0]);
      sum += variable_sum (in, 100 + i);
    }
  printf ("%d\n", sum);
  return 0;
}
