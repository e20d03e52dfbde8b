/* See hot-twin.c.  */

extern volatile int sink;
void in_cold (void);

static __attribute__ ((noinline)) void
twin (void)
{
  in_cold ();
  sink = 2;
}

__attribute__ ((noinline)) void
in_hot (void)
{
  sink = 5;
}

void
run_cold (void)
{
  for (int i = 0; i < 40; i++)
    twin ();
}
