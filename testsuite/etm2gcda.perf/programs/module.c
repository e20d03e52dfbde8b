/* A kernel module, with branches between its sections and to the kernel.  */

extern unsigned exported (unsigned);
unsigned rare (unsigned);
static volatile unsigned sink;

unsigned
entry (unsigned x)
{
  if (x % 4 == 0)
    x = rare (x) + 1;
  if (x & 8)
    return exported (x);
  return exported (x + sink) + 1;
}

__attribute__ ((section (".init.text"))) unsigned
init (unsigned x)
{
  return entry (x) + 2;
}

__attribute__ ((noinline, section (".text.rare"), aligned (64))) unsigned
rare (unsigned x)
{
  sink = x; /* rare-line */
  return exported (x) ^ 5;
}
