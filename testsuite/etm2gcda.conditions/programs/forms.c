/* The forms that a decision takes in unoptimised code.  Each function is called
   with a few vectors, so that some outcomes are covered and some are not.
   forms.c.expected has what GCC's -fcondition-coverage finds.  */

#include <assert.h>
#include <stdarg.h>

#define CHECK(a) do { if (a) goto out; } while (0)
#define IS_SMALL(a) ((a) > 0 && (a) < 3)
#define EACH(i, n) for (int i = 0; i < (n); i++)
#define NEXT(list) va_arg (list, int)
#define PICK(a) switch (a) { case 1: sink++; break; case 5: sink--; }

static volatile int sink;

static int
f (int value)
{
  sink++;
  return value;
}

static void
trees (int a, int b, int c, int d)
{
  if (a)
    sink++;
  if (a && b && c)
    sink++;
  if (a || !b || c)
    sink++;
  else
    sink--;
  if (a && (b || c))
    sink++;
  if (!(a || (b && d)))
    sink++;
  if (a)
    if (b)
      sink++;
  if (a) if (f (c)) sink++;
  sink = a && f (b);
  sink = b ? 0 : c;
  if (a
      && f (b || c)
      && f (d ? b : c) < 1)
    sink++;
  if (IS_SMALL (a + b))
    sink++;
}

static void
graphs (int a, int b, int c, int d)
{
  if ((a || b) && c)
    sink++;
  if ((a && b) || c)
    sink++;
  if ((a && b) || (c && d))
    sink++;
  if ((f (a) || f (b)) && (f (c) || f (d)))
    sink++;
  sink = ((a || b) && c) || d;
  if (d || (a ? f (b) : f (c)))
    sink++;
  if (d && (a ? f (b) : f (c)))
    sink++;
  if ((a ? f (b) : f (c)) && d)
    sink++;
  if ((a ? (sink = 1, 1) : b) && c)
    sink++;
  if (!(a && (sink = 1, 1)))
    sink++;
}

static void
jumps (int a, int b, int c, int d)
{
  int n = 0;
  if (a)
    ;
  else
    sink++;
  if (a && d) {} else sink++;
  while (n++ < 2 && (b || c))
    {
      if (a)
        break;
      if (b || d)
        continue;
      sink++;
    }
  do
    sink++;
  while (n++ < 4 && !d);
  for (;;)
    {
      if (n++)
        break;
    }
  EACH (i, b)
    {
      sink++;
    }
  if (a && b && c && d)
    goto out;
  CHECK (n < 0);
  assert (n > 0);
  sink++;
out:
  sink++;
}

static void
operations (int a, int b, ...)
{
  long long wide = (long long)a << 33;
  double real = b;
  va_list list;
  va_start (list, b);
  sink = va_arg (list, int);
  sink = NEXT (list);
  va_end (list);
  if (wide < 5 || real >= 2.0)
    sink++;
  if (wide == 3)
    sink++;
  switch (a + b)
    {
    case 1:
      sink++;
      break;
    case 5:
    case 6:
      sink--;
    }
  PICK (a);
  sink = a < b;
  sink = wide < b;
  sink = a < b ? a : b;
  if ((a < b) == sink)
    sink++;
  if (a > -1U / (b + 1U))
    sink++;
}

/* An evaluation is under way in each of several frames.  */
static int
recurse (int n, int a, int b)
{
  return (a || b) && (n == 0 || recurse (n - 1, b, 0));
}

int
main (void)
{
  static const char vectors[][4]
      = { { 1, 0, 1, 0 }, { 0, 1, 0, 1 }, { 0, 0, 0, 0 }, { 1, 1, 0, 1 } };
  for (int i = 0; i < 4; i++)
    {
      const char *v = vectors[i];
      trees (v[0], v[1], v[2], v[3]);
      graphs (v[0], v[1], v[2], v[3]);
      jumps (v[0], v[1], v[2], v[3]);
      operations (v[0], v[1], 1, 2);
    }
  recurse (1, 0, 1);
  recurse (2, 1, 0);
  return 0;
}
