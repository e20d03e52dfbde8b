/* The outer evaluation has b and c true.  The inner one has a true, and never
   ends, so nothing shows the effect of a.  */

#include <setjmp.h>

static jmp_buf catcher;
static int depth;

static int deeper (void);

static int
decide (int a, int b)
{
  depth++;
  return (a || b) && deeper (); /* Line 15.  */
}

static int
deeper (void)
{
  if (depth == 2)
    longjmp (catcher, 1);
  if (!setjmp (catcher))
    decide (1, 0);
  return 1;
}

int
main (void)
{
  return !decide (0, 1);
}
