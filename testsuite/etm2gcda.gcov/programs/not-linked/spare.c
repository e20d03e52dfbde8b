/* A file of which only data is linked.  */

volatile int data;

void
spare_fill (int n) /* not linked */
{
  for (int i = 0; i < n; i++) /* not linked */
    data = i; /* not linked */
} /* not linked */
