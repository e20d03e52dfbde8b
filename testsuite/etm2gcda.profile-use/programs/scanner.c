/* Tests that the optimiser turns into a switch, or decides in a callee.  */

#include <stdio.h>

#define IS_BLANK(p)                                                           \
  ((p)[0] == ' ' || (p)[0] == '\t' || (p)[0] == '\r' || (p)[0] == '\n'        \
   || ((p)[0] == 0xc2 && (p)[1] == 0x85) || (p)[0] == 0)

volatile int sink;

__attribute__ ((noipa)) static void
note (int n)
{
  sink = n;
}

/* It is inlined after the counters are placed.  */
static int
skip_word (const unsigned char *p)
{
  for (; *p != ' '; p++)
    {
      if (*p == '!')
        {
          note (1);
          return 0;
        }
      note (*p);
      note (p[1]);
    }
  note (2);
  return 1;
}

__attribute__ ((noipa)) static int
kind_of_word (const unsigned char *p)
{
  return skip_word (p) ? 8 : 0;
}

__attribute__ ((noipa)) static void
dash (const unsigned char *p)
{
  if (p[0] == '-' && IS_BLANK (p + 1))
    note (3);
  note (4);
}

int
main (void)
{
  for (int i = 0; i < 500; i++)
    {
      sink = kind_of_word ((const unsigned char *)(i % 50 ? "one " : "no! "));
      dash ((const unsigned char *)(i % 4 ? "- a" : "-\na"));
    }
  printf ("%d\n", sink);
  return 0;
}
