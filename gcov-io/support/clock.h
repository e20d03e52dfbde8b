/* The time, for progress and for time limits.  */

#ifndef GCOV_IO_SUPPORT_CLOCK_H
#define GCOV_IO_SUPPORT_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Return the milliseconds on a clock that never goes back.  */
static inline uint64_t
clock_ms (void)
{
  struct timespec now;
  clock_gettime (CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

#endif
