/* What a C test includes.  It runs in an empty scratch folder, and its main
   returns 0 whatever its results.  */

#ifndef TESTSUITE_LIB_CHECK_H
#define TESTSUITE_LIB_CHECK_H

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>

/* Report the result NAME, and return OK.  */
static inline bool
check (const char *name, bool ok)
{
  printf ("%s: %s\n", ok ? "PASS" : "FAIL", name);
  fflush (stdout);
  return ok;
}

static inline bool
check_equal (const char *name, uint64_t expected, uint64_t actual)
{
  if (expected != actual)
    printf ("expected 0x%" PRIx64 ", actual 0x%" PRIx64 "\n", expected,
            actual);
  return check (name, expected == actual);
}

/* Return the next number of the sequence that *SEED began (SplitMix64).  */
static inline uint64_t
random_next (uint64_t *seed)
{
  uint64_t z = *seed += 0x9e3779b97f4a7c15U;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
  z = (z ^ z >> 27) * 0x94d049bb133111ebU;
  return z ^ z >> 31;
}

/* Return a number below LIMIT, which is not 0.  */
static inline uint64_t
random_below (uint64_t *seed, uint64_t limit)
{
  return random_next (seed) % limit;
}

#endif
