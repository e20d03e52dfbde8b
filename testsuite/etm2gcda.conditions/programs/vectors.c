/* Evaluates a decision whose graph is no tree, and one whose graph is, for each
   argument: three digits, which are a, b and c.  */

static volatile int sink;

static void
decide (int a, int b, int c)
{
  if ((a || b) && c) /* Line 9.  */
    sink++;
  if (a && (b || c)) /* Line 11.  */
    sink++;
  (void)(a || sink++); /* Line 13.  */
  for (int i = 0; i < 1; i++)
    if (c) /* Line 15.  */
      continue;
}

int
main (int argc, char **argv)
{
  while (--argc)
    decide (argv[argc][0] - '0', argv[argc][1] - '0', argv[argc][2] - '0');
  return 0;
}
