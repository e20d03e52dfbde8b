/* Loops, calls, an indirect call and a system call in a few hundred bytes,
   with no C library.  */

static volatile unsigned sink;

static void __attribute__ ((noinline))
odd (unsigned n)
{
  while (n > 3)
    n = n & 1 ? n - 3 : n / 2, sink = n;
}

static void __attribute__ ((noinline))
even (unsigned n)
{
  if (n & 2)
    odd (n);
  __asm__ volatile ("isb sy");
}

static void
system_call (long number)
{
#ifdef __aarch64__
  __asm__ volatile ("mov x8, %0; mov x0, 0; svc 0" : : "r"(number) : "x0", "x8");
#else
  __asm__ volatile ("mov r7, %0; mov r0, #0; svc 0" : : "r"(number) : "r0", "r7");
#endif
}

void
_start (void)
{
#ifdef __aarch64__
  const long getpid = 172, exit = 93;
#else
  const long getpid = 20, exit = 1;
#endif
  for (unsigned i = 0; i < 60; i++)
    {
      void (*volatile step) (unsigned) = i & 1 ? odd : even;
      step (i);
      if (i % 16 == 0)
        system_call (getpid);
    }
  system_call (exit);
}
