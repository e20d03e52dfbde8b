/* Older compilers write neither markers nor columns, so the code of a loop's
   head is known only by its line.
   build: cortex-m3 gcc -O1 -gno-statement-frontiers -gno-column-info */

int values[] = { 5, 4, 3, 1, 2 };

__attribute__ ((noipa)) void
sort (int *a, int n)
{
  int swapped = 1;
  while (swapped) /* expect-count: 5 */
    {
      swapped = 0;                /* expect-count: 4 */
      for (int i = 1; i < n; i++) /* expect-count: 20 */
        if (a[i] < a[i - 1])      /* expect-count: 16 */
          {
            int lower = a[i]; /* expect-count: 9 */
            a[i] = a[i - 1];
            a[i - 1] = lower;
            swapped = 1; /* expect-count: 9 */
          }
    }
}

int
main (void)
{
  sort (values, 5);
  return 0;
}
