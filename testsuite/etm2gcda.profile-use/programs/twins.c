/* GCC folds these two functions, and then inlines the first for the second.  */

volatile int sink;

#define SKIP                                                                  \
  while (n-- > 0)                                                             \
    if (sink++ & 2)                                                           \
      sink += 4;                                                              \
  sink -= 3;

static void
first (int n)
{
  SKIP
}

static void
second (int n)
{
  SKIP
}

int
main (void)
{
  for (int i = 0; i < 20; i++)
    {
      first (sink & 15);
      second (sink & 3);
    }
  return 0;
}
