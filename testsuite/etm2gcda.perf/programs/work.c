/* A program without a C library.  Each VARIANT has other code at the same
   addresses.  With MODULE_ENTRY it calls a module there, as a kernel would.  */

static volatile unsigned sink;

__attribute__ ((noinline)) unsigned
exported (unsigned x)
{
  for (unsigned i = 0; i < x % 4; i++)
    sink += i;
  return x * 1664525 + 1013904223;
}

#if VARIANT == 2
static __attribute__ ((noinline)) unsigned
step (unsigned x)
{
  while (x % 8 < 3)
    x = exported (x) >> 3;
  if (x & 64)
    sink = exported (x);
  return x + 7;
}
#else
static __attribute__ ((noinline)) unsigned
step (unsigned x)
{
  if (x & 16)
    sink ^= x;
  return exported (x >> 2);
}
#endif

void
_start (void)
{
  unsigned x = VARIANT;
  for (unsigned i = 0; i < ROUNDS; i++)
    {
      x = step (x + i);
#ifdef MODULE_ENTRY
      x = ((unsigned (*volatile[]) (unsigned)){ (void *) (MODULE_ENTRY) })[0](x);
#endif
    }
#ifdef __aarch64__
  __asm__ volatile ("mov x0, 0; mov x8, 93; svc 0");
#else
  __asm__ volatile ("mov r0, #0; mov r7, #1; svc 0");
#endif
}
