/* Firmware that never ends, with an interrupt.  */

#include <cortex-m.h>

volatile unsigned ticks, work;

void
SysTick_Handler (void) /* expect-calls: 20 */
{
  if (++ticks == 20) /* expect-branches: 1 19 */
    systick_stop (); /* expect-count: 1 */
}

static void
start (void)
{
  systick_start (97);
  for (int i = 0; i < 500; i++) /* expect-branches: 1 500 */
    if (i % 5 == 0)             /* expect-branches: 100 400 */
      work++;                   /* expect-count: 100 */
  work = 0;                     /* expect-count: 1 */
}

int
main (void) /* expect-calls: 1 */
{
  start (); /* expect-count: 1 */
  for (;;)
    if (work)
      ticks = 0; /* expect-count: 0 */
}
