/* What the optimiser removed is in the report: a check that cannot fail, an arm
   that no caller reaches, and a function that does nothing.
   build: cortex-m4 gcc -Os
   build: cortex-m4 gcc -Os -flto
   build: cortex-m4 clang -Os */

volatile int sink;
struct queue { int length; } queue;

__attribute__ ((noinline, weak)) void
wait (int ticks)
{
  sink = ticks;
}

static inline int
from_little_endian (int word) /* expect-count: 2 */
{
  return word; /* expect-count: 2 */
}

static __attribute__ ((noinline)) int
send (struct queue *to, int timeout) /* expect-calls: 2 */
{
  if (to == 0)
    return -1; /* expect-verdict: idle */
  if (timeout != 0)
    wait (timeout);                 /* expect-count: 0 */
  sink = from_little_endian (sink); /* expect-count: 2 */
  return to->length++;              /* expect-count: 2 */
}

int
main (void)
{
  send (&queue, 0);
  send (&queue, 0);
  if (sink)
    wait (sink);
  return 0;
}
