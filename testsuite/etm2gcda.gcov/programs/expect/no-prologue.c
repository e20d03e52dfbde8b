/* Clang's optimised code is known as such, though the DWARF has no switches and
   no call in it.  So the first row is not taken for a prologue.
   build: cortex-m4 clang -O2 */

volatile int sink;

__attribute__ ((noinline)) void
store (int x) /* expect-calls: 3 */
{
  sink = x; /* expect-count: 3 */
}

int
main (void)
{
  store (1), store (2), store (2);
  return 0;
}
