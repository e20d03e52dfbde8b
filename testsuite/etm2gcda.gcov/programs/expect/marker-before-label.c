/* The marker of an arm's last statement has the address of the statement after
   the if, when the former has lost its code.
   build: cortex-m4 gcc -Os
   build: a64 gcc -O2 */

volatile int ready, sink;

__attribute__ ((noipa)) void
work (void)
{
}

__attribute__ ((noipa)) void
poll (void)
{
  int done = 0;
  if (ready) /* expect-count: 3 */
    {
      work ();  /* expect-count: 1 */
      done = 1; /* expect-count: 1 */
    }
  work (); /* expect-count: 3 */
  (void) done;
}

int
main (void)
{
  poll (), poll ();
  ready = 1;
  poll ();
  return 0;
}
