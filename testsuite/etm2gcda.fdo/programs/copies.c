/* Code that optimisers copy, merge or split.  The count of each line marked
   "compare" must be what gcov finds without optimisation.  */

#define OPAQUE __attribute__ ((noinline))
#define THREE_STEPS(x) do { sink = x; sink = x + 1; sink = x + 2; } while (0)

volatile int sink, trips = 203;
volatile int cells[8];

OPAQUE void report (int x) { sink = x; }

OPAQUE void
unrolled (int n)
{
  for (int i = 0; i < n; i++)
    {
      sink = i; /* compare */
    }
  for (int i = 0; i < 4; i++)
    {
      cells[i] = n; /* compare */
    }
  sink = 0; /* compare */
}

OPAQUE void
unswitched (int n, int flag)
{
  for (int i = 0; i < n; i++)
    {
      sink = i; /* compare */
      if (flag)
        cells[1] = i; /* compare */
      cells[2] = i; /* compare */
    }
}

short narrow[64];
int wide[64];

OPAQUE void
vectorized (int *restrict out, const short *restrict in, int n)
{
  for (int i = 0; i < n; i++)
    {
      out[i] = in[i] * 3 + 1; /* compare */
    }
}

OPAQUE void
threaded (int x)
{
  int odd = 0;
  if (x & 1) /* compare */
    {
      report (x); /* compare */
      odd = 1;
    }
  sink = x; /* compare */
  if (odd)
    report (-x); /* compare */
  cells[3] = x; /* compare */
}

OPAQUE void
merged (int x)
{
  if (x % 3 == 0) /* compare */
    {
      cells[4] = 1; /* compare */
      report (7); /* compare */
    }
  else
    {
      report (x); /* compare */
      report (7); /* compare */
    }
  THREE_STEPS (x); /* compare */
}

/* The last statement of the arm has no code, so its marker is at the join.  */
OPAQUE void
joined (int x)
{
  int y = x;
  if (__builtin_expect (x % 4 != 0, 1))
    {
      cells[6] = x;
      y = x; /* doubtful */
    }
  cells[7] = y; /* compare */
}

static void
cloned_or_split (int x, int scale)
{
  if (x % 7 != 0) /* compare */
    return;
  report (x * scale); /* compare */
  report (x + scale);
  report (x - scale);
  report (x ^ scale);
  report (x | scale);
  report (x & scale);
  report (x << scale);
  report (x >> scale);
  report (x / scale); /* compare */
}

static inline void
inlined (int x)
{
  cells[5] = x; /* compare */
  if (x % 5 == 0)
    report (x); /* compare */
}

int
main (void)
{
  int n = trips;
  for (int i = 0; i < n; i++)
    {
      unrolled (i % 23); /* compare */
      unswitched (i % 11, i % 3);
      vectorized (wide, narrow, i % 61);
      threaded (i);
      merged (i);
      joined (i);
      cloned_or_split (i, 3);
      cloned_or_split (i + 3, 3);
      inlined (i);
      inlined (i * 2);
    }
  return 0;
}
