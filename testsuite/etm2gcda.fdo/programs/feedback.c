/* A compiler that reads this program's profile has three things to show.  */

#define OPAQUE __attribute__ ((noinline))

volatile int sink, trips = 1000;

/* Calls of these label the blocks in a compiler's dump.  */
OPAQUE void on_each (void) { sink = 1; }
OPAQUE void on_tenth (void) { sink = 2; }
OPAQUE void on_others (void) { sink = 3; }
OPAQUE void on_fourth (void) { sink = 4; }
OPAQUE void on_never (void) { sink = 5; }
OPAQUE void on_fifth (void) { sink = 6; }

/* Too large for the early inliner, unless the profile says that it is hot.  */
static void
large (int i)
{
  sink = sink * 3 + i;
  sink = sink * 5 + i;
  sink = sink * 7 + i;
  sink = sink * 9 + i;
  sink = sink * 11 + i;
  sink = sink * 13 + i;
  if (i % 4 == 0)
    on_fourth ();
  sink = sink * 15 + i;
  sink = sink * 17 + i;
}

int
usual (int i)
{
  sink = i;
  return i + 1;
}

int
unusual (int i)
{
  sink = -i;
  return i - 1;
}

int (*volatile handlers[2]) (int) = { usual, unusual };

OPAQUE void
work (int n)
{
  for (int i = 0; i < n; i++)
    {
      on_each ();
      if (i % 10 == 0)
        on_tenth ();
      else
        on_others ();
      sink = i;
      if (sink < 0)
        on_never ();
      sink = i;
      if (i % 5 == 0) on_fifth ();
      large (i);
      sink = handlers[i % 8 == 7](i);
    }
}

int
main (void)
{
  work (trips);
  return 0;
}
