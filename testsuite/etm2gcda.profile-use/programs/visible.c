/* Each decision here stays a branch at -O2, so every arc can be counted, though
   the optimiser inlines, splits, rotates and threads the code around it.  */

#include <stdio.h>
#include <stdlib.h>

#define OUT_OF_LINE __attribute__ ((noipa))

volatile int sink, other;

OUT_OF_LINE static void
note (int n)
{
  sink = n;
}

/* All the statements and tests of a macro have one line and one column.  */
#define DRAIN(n)                                                              \
  do                                                                          \
    {                                                                         \
      while ((n) > 3)                                                         \
        {                                                                     \
          if (other & (n))                                                    \
            note (n);                                                         \
          sink = (n)--;                                                       \
        }                                                                     \
      if ((n) == 2)                                                           \
        other = 1;                                                            \
    }                                                                         \
  while (0)

OUT_OF_LINE static void
macro (int n)
{
  DRAIN (n);
}

/* The last statement of the first arm has no code, so its marker has the
   address of the statement after the "if".  */
OUT_OF_LINE static int
join (int n)
{
  int unused = 0;
  if (n % 4 == 0)
    {
      note (n);
      unused = n;
    }
  sink = 2;
  return n + (unused & 0);
}

/* Neither arm is a statement.  */
OUT_OF_LINE static int
choose (int a, int b)
{
  return a < b ? sink + 1 : other * 3;
}

/* GCC splits off all but the first test, and inlines that.  */
static int
split (int n)
{
  if (__builtin_expect (n % 8 != 0, 1))
    return 0;
  for (int i = 0; i < n; i++)
    {
      note (i);
      if (sink & 2)
        printf ("%d %d %d %d\n", n, i, sink, other);
      note (i + 1);
      note (i + 2);
    }
  return sink;
}

/* It is inlined after the counters are placed.  */
static void
tick (int *count, int n)
{
  for (int i = 0; i < n; i++)
    if (sink++ & 1)
      note (i);
  ++*count;
}

OUT_OF_LINE static void
table (int n)
{
  switch (n % 9)
    {
    case 0: note (10); break;
    case 1: sink = 11; break;
    case 2: other = 12; /* Fall through.  */
    case 3: sink += 13; break;
    case 4: sink ^= other; break;
    case 5: other -= sink; break;
    case 6: other = sink * 16; break;
    case -1: note (-1); break;
    }
}

OUT_OF_LINE static void
interpret (const char *code)
{
  static const void *const labels[] = { &&stop, &&add, &&call, &&never };
  goto *labels[*code++ - '0'];
add:
  sink++;
  goto *labels[*code++ - '0'];
call:
  note (5);
  goto *labels[*code++ - '0'];
never:
  note (6);
stop:
  return;
}

OUT_OF_LINE static void
leave (int n)
{
  if (n == 39)
    exit (0);
}

OUT_OF_LINE void
never_called (int n)
{
  while (n--)
    note (n);
}

int
main (void)
{
  int ticks = 0;
  for (int i = 0;; i++)
    {
      macro (i % 11);
      join (i);
      choose (i, 9);
      other = split (i) + split (i + 3) + split (3 * i + 1);
      tick (&ticks, i % 5);
      table (i);
      interpret (i % 3 ? "1120" : "2210");
      if (sink == -12345)
        never_called (ticks);
      leave (i);
    }
}
