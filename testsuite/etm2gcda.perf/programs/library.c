/* A shared library, and with MAIN a program that uses it.  */

int triangle (int n);

#ifdef MAIN
int
main (void)
{
  return triangle (10) != 55;
}
#else
int
triangle (int n)
{
  int sum = 0;
  for (volatile int i = 1; i <= n; i++)
    sum += i;
  return sum;
}
#endif
