/* Functions that the compiler names itself: main._omp_fn.0 and nested.0.  */

#define OPAQUE __attribute__ ((noipa))

volatile int sink;

OPAQUE void in_region (void) { sink = 1; }
OPAQUE void in_tenth (void) { sink = 2; }
OPAQUE void in_nested (void) { sink = 3; }

/* These stand for the OpenMP library, and give the region one thread.  */
OPAQUE void GOMP_parallel (void (*region) (void *), void *data, unsigned n, unsigned flags) { region (data); }
OPAQUE int omp_get_num_threads (void) { return 1; }
OPAQUE int omp_get_thread_num (void) { return 0; }

int
main (void)
{
  OPAQUE void nested (int i)
  {
    if (i % 4 == 0)
      in_nested ();
    sink = i;
  }

#pragma omp parallel for
  for (int i = 0; i < 1000; i++)
    {
      in_region ();
      if (i % 10 == 0)
        in_tenth ();
    }
  for (int i = 0; i < 800; i++)
    nested (i);
  return 0;
}
