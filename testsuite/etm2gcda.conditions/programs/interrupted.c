/* A decision whose graph is no tree, which main and an interrupt handler both
   evaluate.  Main only ever has a true and c false, and the handler b and c
   true.  A decoder that took the start of one evaluation for that of the other
   would show the effect of a being true.  */

#include <cortex-m.h>

static volatile int sink, n_ticks;

static int
slowly (int value)
{
  for (int i = 0; i < 3; i++)
    sink++;
  return value;
}

static void
decide (int a, int b, int c)
{
  if ((a || b) && slowly (c)) /* Line 21.  */
    sink++;
}

void
SysTick_Handler (void)
{
  n_ticks++;
  decide (0, 1, 1);
}

int
main (void)
{
  systick_start (331);
  while (n_ticks < 300)
    decide (1, 0, 0);
  systick_stop ();
  return 0;
}
