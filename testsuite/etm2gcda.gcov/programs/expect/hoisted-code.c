/* Code that runs ahead of its test does not make its statement run.
   build: cortex-m4 gcc -Os
   build: a64 gcc -O2
   build: cortex-m4 gcc -Os -flto
   build: a64 clang -O2 */

#define OPAQUE __attribute__ ((noinline, weak))

volatile int status;
int cached = -1;

OPAQUE int
read_block (int block)
{
  return status + 0 * block;
}

OPAQUE int
read_all (int n)
{
  while (n > 0)
    {
      if (cached == n)
        {
          n--; /* expect-verdict: run */
          continue;
        }
      int error = read_block (cached = n); /* expect-count: 5 */
      if (error)
        return error; /* expect-verdict: idle */
    }
  return 0; /* expect-verdict: run */
}

struct node { struct node *next; int key; } only = { 0, 0 }, *volatile last;

OPAQUE void
find (struct node *node)
{
  struct node *before = 0;
  for (; node; node = node->next)
    {
      if (read_block (node->key) == 0) /* expect-count: 1 */
        {
          last = before; /* expect-count: 1 */
          break;
        }
      before = node; /* expect-verdict: idle */
    }
}

int
main (void)
{
  find (&only);
  return read_all (5);
}
