/* A program that uses little of its driver, and no code of spare.c.  */

int driver_read (void);

int
main (void)
{
  return driver_read ();
}
