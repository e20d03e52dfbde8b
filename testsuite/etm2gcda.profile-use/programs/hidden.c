/* Decisions that leave no branch at -O2, and indirect calls.  */

#include <stdio.h>

#define OUT_OF_LINE __attribute__ ((noipa))

volatile int sink;
int values[64];

OUT_OF_LINE static int
largest (int n)
{
  int most = 0, where = 0;
  for (int i = 0; i < n; i++)
    if (values[i] > most)
      {
        most = values[i]; /* A conditional move.  */
        where = i;
      }
  return most + where;
}

OUT_OF_LINE static void
both (int a, int b)
{
  if (a > 0 && b > 0) /* One branch for two tests.  */
    sink = a;
}

OUT_OF_LINE static void
clear (char *p)
{
  for (int i = 0; i < 100; i++) /* A few wide stores.  */
    p[i] = 0;
}

OUT_OF_LINE static void
guarded (int n)
{
  if (n < 0)
    puts ("negative"); /* Never run.  */
}

/* It is inlined after the counters are placed, where COUNT is not null.  */
static void
tick (int *count, int n)
{
  for (int i = 0; i < n; i++)
    if (sink++ & 1)
      guarded (i);
  if (count)
    ++*count;
  else
    values[0] = 1; /* Known to be dead.  */
}

static int
usual (int n)
{
  return n + sink;
}

static int
rare (int n)
{
  return n - sink;
}

int (*volatile handlers[]) (int) = { usual, rare };

OUT_OF_LINE static int
dispatch (int n)
{
  return handlers[n % 16 == 0](n) + 1;
}

/* GCC profiles the divisor here, and is given no counts of it.  */
OUT_OF_LINE static unsigned
dispatch_and_reduce (unsigned n, unsigned divisor)
{
  return handlers[0](n) % divisor;
}

/* GCC wants a list of the commonest values of each divisor here.  */
OUT_OF_LINE static int
dispatch_and_scale (int n, int a, int b)
{
  return handlers[0](n) / a + n / b;
}

OUT_OF_LINE static void
once (void)
{
  sink = 0;
}

int
main (void)
{
  char buffer[100];
  int sum = 0;
  once ();
  for (int i = 0; i < 2000; i++)
    {
      values[i % 64] = i * 37 % 101;
      sum += largest (i % 64) + dispatch (i) + dispatch_and_reduce (i, 1 + i % 7);
      sum += dispatch_and_scale (i, 1 + i % 3, 1 + i % 5);
      both (i % 3, i % 5);
      clear (buffer);
      tick (&sum, i % 3);
      guarded (i);
    }
  printf ("%d\n", sum);
  return 0;
}
