/* What the benchmark programs share.  Each is run as "PROGRAM SEED ROUNDS",
   works on new pseudo-random data in every round, and prints a checksum.  */

#ifndef WORKLOAD_H
#define WORKLOAD_H

#include <stdio.h>
#include <stdlib.h>

static unsigned long long workload_state;

/* Return a number below LIMIT.  */
static inline unsigned
roll (unsigned limit)
{
  workload_state = workload_state * 6364136223846793005u + 1442695040888963407u;
  return (workload_state >> 32) * limit >> 32;
}

/* Call ROUND as often as the command line says.  */
static inline int
workload_main (int argc, char **argv, unsigned (*round) (void))
{
  if (argc != 3)
    {
      fprintf (stderr, "usage: %s SEED ROUNDS\n", argv[0]);
      return 2;
    }
  unsigned checksum = 0;
  workload_state = strtoul (argv[1], NULL, 0);
  for (long n = atol (argv[2]); n > 0; n--)
    checksum = checksum * 31 + round ();
  printf ("%08x\n", checksum);
  return 0;
}

#endif
