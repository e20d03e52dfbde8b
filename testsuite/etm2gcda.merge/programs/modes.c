/* Each argument runs other code.  */

#include <stdlib.h>

volatile int sink;
void other (int n);

int
main (int argc, char **argv)
{
  int n = atoi (argv[argc - 1]);
  for (int i = 0; i < n; i++)
    sink += STEP; /* loop */
  if (n % 2)
    other (n);
  if (n > 1000)
    sink = 0; /* never */
  return 0;
}
