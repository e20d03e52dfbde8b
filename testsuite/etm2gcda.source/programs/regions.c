/* Firmware with code in flash and in two regions of RAM.  */

#define IN(name) __attribute__ ((noinline, section (name)))

volatile int sink;

IN (".itcm") void
tight (int n)
{
  if (n % 3 == 0)
    sink += n;
}

IN (".sram") void
fast (int n)
{
  for (int i = 0; i < n; i++)
    tight (i);
}

int
main (void)
{
  fast (10);
  fast (20);
  return 0;
}
