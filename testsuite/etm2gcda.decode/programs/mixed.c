/* A little of every kind of control flow.  The argument is how many rounds to
   run.  On a Cortex-M, interrupts come all the while.  */

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __aarch64__
#define BARRIER() __asm__ volatile ("isb")
#else
#define BARRIER() __asm__ volatile ("isb sy")
#endif

static unsigned seed = 1;
static volatile unsigned sink;
static jmp_buf escape;

static unsigned
next (void)
{
  seed = seed * 1664525 + 1013904223;
  return seed >> 16;
}

static int
compare (const void *a, const void *b)
{
  return *(const int *) a - *(const int *) b;
}

/* Deeper than any return stack.  */
static __attribute__ ((noinline)) void
recurse (unsigned depth)
{
  if (depth > 0)
    recurse (depth - 1);
  else if (next () % 4 == 0)
    longjmp (escape, 1);
  sink++;
}

static __attribute__ ((noinline)) unsigned
dispatch (unsigned op, unsigned x)
{
  switch (op)
    {
    case 0: return x + next ();
    case 1: return x * 3;
    case 2: return x / (next () | 1);
    case 3: sink = x; return 1;
    case 4: BARRIER (); return x;
    case 5: return x ^ sink;
    case 6: return dispatch (x % 6, x);
    default: return x >> 1;
    }
}

static void
sort (void)
{
  int items[12];
  for (int i = 0; i < 12; i++)
    items[i] = next ();
  qsort (items, 12, sizeof *items, compare);
}

static void
format (void)
{
  char text[40];
  sink = snprintf (text, sizeof text, "%u %g", next (), next () / 7.0);
}

/* Runs of taken branches of every length.  */
static void
spin (void)
{
  for (unsigned n = next () % 60; n > 0; n--)
    sink++;
}

static void
nest (void)
{
  if (setjmp (escape) == 0)
    recurse (next () % 24);
}

static void
interpret (void)
{
  for (int i = 0; i < 20; i++)
    sink = dispatch (next () % 9, sink);
}

#if __ARM_ARCH_PROFILE == 'M'
#include <cortex-m.h>

static volatile unsigned ticks, chain;

static __attribute__ ((noinline)) void
count (void)
{
  ticks++;
}

void
SysTick_Handler (void)
{
  count ();
  if (chain && ticks % 3 == 0)
    {
      pend_sv ();
      pend_irq (9);
    }
}

void PendSV_Handler (void) { sink++; }
void IRQ9_Handler (void) { sink += 2; }
void SVC_Handler (void) { sink += 3; }
#endif

int
main (int argc, char **argv)
{
  static void (*const tasks[]) (void) = { sort, format, spin, nest, interpret };
  int rounds = argc > 1 ? atoi (argv[1]) : 100;
#if __ARM_ARCH_PROFILE == 'M'
  /* A second argument asks for tail chaining, so SysTick must not come while
     another handler runs.  */
  chain = argc > 2;
  systick_start (397);
#endif
  for (int i = 0; i < rounds; i++)
    {
      tasks[next () % 5] ();
#if __ARM_ARCH_PROFILE == 'M'
      if (chain && i % 16 == 0)
        __asm__ volatile ("svc 0");
#else
      if (i % 16 == 0)
        fflush (stdout), putchar ('.');
#endif
    }
  return 0;
}
