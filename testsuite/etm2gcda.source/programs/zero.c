/* Built with and without DEAD, this links to the same code.  */

extern volatile int sink;
#define EIGHT(x) x x x x x x x x

#ifdef DEAD
void
dead_twin_before (void)
{
  sink = 3;
}

void
dead_large (void)
{
  EIGHT (EIGHT (sink++;))
  EIGHT (EIGHT (sink--;))
}
#endif

__attribute__ ((noinline)) void
at_zero (void)
{
  sink = 1;
}

#ifdef DEAD
void
dead_twin_after (void)
{
  sink = 2;
}
#endif

void
reset (void)
{
  for (;;)
    at_zero ();
}
