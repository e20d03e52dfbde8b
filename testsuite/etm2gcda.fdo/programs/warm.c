/* One loop that takes nearly all the time, and one that takes next to none.  */

#define OPAQUE __attribute__ ((noipa))

unsigned char table[64], copy[4096];
volatile int sink;
unsigned never (unsigned char *, const unsigned char *, int);

OPAQUE void
set_up (int n)
{
  for (int i = 0; i < n; i++)
    table[i] = table[i] * 3 + i;
}

OPAQUE void
busy (int n)
{
  for (int i = 0; i < n; i++)
    copy[i] = copy[i] * 5 + 1;
}

/* It runs little itself, but is the only way to the hot loop.  */
OPAQUE void
drive (int n)
{
  busy (n);
  sink = n;
}

int
main (int argc, char **argv)
{
  set_up (40 + argc);
  for (int i = 0; i < 50; i++)
    drive (4000 + argc);
  return argc > 5 ? never ((void *)argv[1], (void *)argv[2], argc) : 0;
}
