/* A program without a C library that has loops, a jump table, a computed goto
   and calls through a pointer.  No run reaches the call of "never".  */

#define APART __attribute__ ((noipa))

static volatile unsigned sink;

static APART unsigned
next (unsigned x)
{
  return x * 1664525 + 1013904223;
}

static APART unsigned
often (unsigned x)
{
  for (unsigned i = 0; i < x >> 29; i++)
    sink += i;
  return x;
}

static APART unsigned
seldom (unsigned x)
{
  return x ^ sink;
}

static APART void
never (void)
{
  sink = 0;
}

static APART unsigned
choose (unsigned x)
{
  switch (x >> 28)
    {
    case 0: sink += 3; break;
    case 1: sink ^= x; break;
    case 2: sink -= x >> 3; break;
    case 3: sink |= 5; sink += x; break;
    case 4: sink &= x; break;
    case 5: sink *= 7; break;
    case 6: sink = seldom (x); break;
    case 7: sink >>= 1; break;
    case 8: sink <<= 2; break;
    case 9: sink = ~x; break;
    case 10: sink = x + 9; sink = 1; break;
    case 11: sink = x * x; break;
    }
  if (x == 12345)
    never ();
  return x + 1;
}

static APART unsigned
interpret (unsigned x)
{
  static void *const volatile handlers[] = { &&add, &&mix, &&add, &&stop };
  unsigned y = x;
#define DISPATCH goto *handlers[(y = y * 69069 + 1) >> 30]
  DISPATCH;
add:
  sink += y;
  DISPATCH;
mix:
  sink ^= y >> 7;
  sink += 11;
  DISPATCH;
stop:
  return x;
}

/* Its branches are far apart, so few of them span many instructions.  */
APART void
straight (void)
{
  for (unsigned i = 0; i < 1000; i++)
    {
#define TEN(statement) statement statement statement statement statement \
  statement statement statement statement statement
      TEN (TEN (sink = i;))
    }
}

void
_start (void)
{
  static unsigned (*volatile const pointers[]) (unsigned)
      = { often, often, often, seldom };
  unsigned x = 1;
  for (unsigned i = 0; i < 6000; i++)
    {
      x = interpret (choose (next (x)));
      sink = pointers[x >> 20 & 3](x);
    }
#ifdef STRAIGHT
  straight ();
#endif
#ifdef __aarch64__
  __asm__ volatile ("mov x0, 0; mov x8, 93; svc 0");
#else
  __asm__ volatile ("mov r0, #0; mov r7, #1; svc 0");
#endif
}
