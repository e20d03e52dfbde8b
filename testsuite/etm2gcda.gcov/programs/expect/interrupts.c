/* An interrupt is no branch, and adds nothing to the line that it cuts into.
   build: cortex-m33 gcc -O0
   build: cortex-m33 gcc -O2 */

#include <cortex-m.h>

volatile int ticks, chained, sink;

void
SysTick_Handler (void) /* expect-calls: 20 */
{
  if (++ticks == 20) /* expect-count: 20 */
    systick_stop ();
  pend_sv ();
}

void
PendSV_Handler (void) /* expect-calls: 20 */
{
  chained++; /* expect-count: 20 */
}

__attribute__ ((noipa)) int
step (int i) /* expect-calls: 1000 */
{
  return sink + i; /* expect-count: 1000 */
}

int
main (void) /* expect-calls: 1 */
{
  systick_start (97);
  for (volatile int i = 0; i < 1000; i++) /* expect-count: 1001 */
    {
      if (i % 4 == 0)    /* expect-count: 1000 expect-branches: 250 750 */
        sink = step (i); /* expect-count: 250 */
      else
        sink -= step (sink) / 2; /* expect-count: 750 */
    }
  return ticks != 20;
}
