/* Where exact counts alone would serve GCC 12 badly.  */

volatile int sink, trips = 2000;
float samples[64];
short clamped[64];

/* The clamp never runs, and GCC vectorizes the loop.  */
__attribute__ ((noinline)) void
convert (short *restrict out, const float *restrict in, int n)
{
  for (int i = 0; i < n; i++)
    {
      int value = in[i];
      if ((unsigned) (value + 32768) > 65535)
        value = value < 0 ? -32768 : 32767;
      out[i] = value;
    }
}

/* Called often, but over GCC's limits for inlining.  */
#define MIX(k) sink = sink * k + i; sink = sink ^ (i >> k);
void
mix (int i)
{
  MIX (3) MIX (5) MIX (7) MIX (9) MIX (11) MIX (13) MIX (15) MIX (17)
}

void
unused (void)
{
  sink = 1;
}

int
main (void)
{
  for (int i = 0, n = trips; i < n; i++)
    {
      mix (i);
      if (i % 100 == 0)
        convert (clamped, samples, 60 + i % 3);
    }
  return 0;
}
