/* The source that data/format-1.gcda speaks of.  */
int
sum (const int *values, long n)
{
  int total = 0;
  for (long i = 0; i < n; i++)
    total += values[i];
  if (total < 0)
    return 0;
  return total;
}
