/* A function without a prologue has its first statement at its entry.
   build: a64 gcc -O0
   build: cortex-m4 gcc -O0 */

int value;

int
get (void) /* expect-count: 2 */
{          /* expect-count: none */
  return value; /* expect-count: 2 */
}

void
set (void)
{
  value = 1; /* expect-count: 1 */
}            /* expect-count: 1 */

int
never (void)
{
  return value + 1; /* expect-count: 0 */
}

int same_line (void) { /* expect-count: 1 */
  return 7;            /* expect-count: 1 */
}

int
main (void)
{
  get (), get (), set (), same_line ();
  return 0;
}
