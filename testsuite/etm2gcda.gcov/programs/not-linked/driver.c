/* A driver of which only one function is linked.  */

#define HAS_TIMEOUT 1

extern volatile int data; volatile int timeout;

int
driver_read (void)
{
#if HAS_TIMEOUT
  timeout = 10;
#endif
  return data;
}

static int
clamp (int n) /* not linked */
{
  return n & 0xff; /* not linked */
}

int driver_write (int n) /* not linked */
{
  if (n > 3) /* not linked */
    data = clamp (n); /* not linked */
#if HAS_TIMEOUT
  timeout = 20; /* not linked */
#endif
#ifdef HAS_LOG
  log_write (n);
#endif
  return n; /* not linked */
}
