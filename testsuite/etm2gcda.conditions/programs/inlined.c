/* Each copy of this decision shows the effect of one of a and b.  */

static volatile int sink;

static inline __attribute__ ((always_inline)) void
decide (int a, int b, int c)
{
  if ((a || b) && c) /* Line 8.  */
    sink++;
}

int
main (void)
{
  decide (1, 0, 1);
  decide (0, 1, 1);
  return 0;
}
