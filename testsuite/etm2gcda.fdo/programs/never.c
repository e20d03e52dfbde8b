/* A unit that never runs, with loops that GCC would unroll and vectorise.  */

static void
scale (unsigned char *to, const unsigned char *from, int n)
{
  for (int i = 0; i < n; i++)
    to[i] = from[i] * 3 + 1;
}

unsigned
never (unsigned char *to, const unsigned char *from, int n)
{
  unsigned sum = 0;
  scale (to, from, n);
  scale (to + n, from, n / 2);
  for (int i = 0; i < n; i++)
    sum += to[i];
  return sum;
}
