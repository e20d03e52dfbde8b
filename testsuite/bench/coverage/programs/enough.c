/* zlib's example "enough", which searches all prefix codes, on a small
   alphabet.  */

#include <stdio.h>

/* Newlib prints rubbish for %ju, so show only which messages there are.  */
static int
print_format (const char *format, ...)
{
  return fputs (format, stdout);
}

#define printf print_format
#define main enough_main
#include "/usr/share/doc/zlib1g-dev/examples/enough.c"
#undef main

int
main (void)
{
  char *arguments[] = { "enough", "24", "4", "9", NULL };
  return enough_main (4, arguments);
}
